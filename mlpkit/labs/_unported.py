"""Labs that still use the old frame. A lab leaves when its old file is deleted."""

from pathlib import Path

OLD = {
    "bumps": "approximating",
    "overfitting": "capacity",
    "code_plane": "decoding",
    "discriminant_line": "discriminants",
    "multiclass_schemes": "discriminants",
    "distorted_digit": "distorting",
    "lms_path": "error_surface",
    "feature_map": "filtering",
    "hidden_space": "fitting",
    "sine_fit": "fitting",
    "forward_pass": "flowing",
    "growing_cascade": "growing",
    "draw_a_digit": "handwriting",
    "sliding_window": "listening",
    "perceptron_updates": "mistakes",
    "exam_practice": "practising",
    "fisher_direction": "projecting",
    "ravine_race": "racing",
    "unfolding": "remembering",
    "playground": "sandbox",
    "xor_inequalities": "separating",
    "xor_lifted": "separating",
    "backpropagation": "stepping",
    "forming_templates": "templates",
    "shifted_digit": "templates",
    "error_bars": "uncertainty",
    "prior_draws": "uncertainty",
    "neuron": "welcome",
}


def old_module(name: str) -> str | None:
    place = Path(__file__).with_name(OLD[name])
    found = place.with_suffix(".py").exists() or (place / "__init__.py").exists()
    return OLD[name] if found else None
