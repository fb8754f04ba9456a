// The answers on this page. Each is kept under its exercise's id, in version 1 of the format.

import { keep, kept, watch } from "./storage.js";

/** What has been typed since the page opened, in case the browser refuses to keep it. */
const typed = new Map();

/** @param {HTMLElement} exercise */
const key = (exercise) => `answer:1:${exercise.dataset.id}`;

/** @returns {HTMLElement[]} */
export const exercises = () =>
  Array.from(document.querySelectorAll(".mlpkit-exercise"), (e) => /** @type {HTMLElement} */ (e));

/**
 * @param {HTMLElement} exercise
 * @returns {string}
 */
export function answer(exercise) {
  return typed.get(exercise) ?? kept(key(exercise)) ?? exercise.dataset.stub;
}

/**
 * Returns whether the answer will outlive the page.
 * @param {HTMLElement} exercise
 * @param {string} text
 */
export function keepAnswer(exercise, text) {
  typed.set(exercise, text);
  return keep(key(exercise), text === exercise.dataset.stub ? null : text);
}

/**
 * Follow what is typed in another tab, so that this one never writes an older answer over it.
 * @param {HTMLElement} exercise
 * @param {(text: string) => void} listener
 */
export function followAnswer(exercise, listener) {
  const follow = () => {
    typed.delete(exercise);
    listener(answer(exercise));
  };
  watch(key(exercise), follow);
  addEventListener("pageshow", ({ persisted }) => persisted && kept(key(exercise)) && follow());
}
