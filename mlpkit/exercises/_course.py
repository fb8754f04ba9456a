"""The lessons by number, for code that must name them without opening the notebooks."""

from typing import NamedTuple


class Lesson(NamedTuple):
    """`lectures` are those that cover most of the lesson: "A", "B", "AB" or neither."""

    notebook: str
    title: str
    lectures: str


LESSONS = {
    lesson.notebook[:2]: lesson
    for lesson in [
        Lesson("00_start_here", "Start here", "AB"),
        Lesson("01_linear_discriminants", "Linear discriminants", "A"),
        Lesson("02_fisher", "Fisher's discriminant", "A"),
        Lesson("03_perceptron", "The perceptron", "A"),
        Lesson("04_lms", "The LMS rule", "B"),
        Lesson("05_templates", "Templates", "A"),
        Lesson("06_xor_and_features", "XOR and features", "AB"),
        Lesson("07_forward_pass", "The forward pass", "AB"),
        Lesson("08_backpropagation", "Backpropagation", "B"),
        Lesson("09_training", "Training", "B"),
        Lesson("10_convergence", "Convergence", "B"),
        Lesson("11_regularization", "Regularization", "B"),
        Lesson("12_bayesian", "Bayesian learning", "B"),
        Lesson("13_weight_sharing", "Weight sharing", "B"),
        Lesson("14_hints", "Hints", "B"),
        Lesson("15_growing_networks", "Growing networks", "B"),
        Lesson("16_autoencoders", "Autoencoders", "B"),
        Lesson("17_time_delay", "Time-delay networks", "B"),
        Lesson("18_recurrent", "Recurrent networks", "B"),
        Lesson("19_playground", "The playground", ""),
        Lesson("20_exam_practice", "Exam practice", "AB"),
        Lesson("21_project", "A project", ""),
    ]
}
