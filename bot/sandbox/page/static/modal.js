// Shows the modal that the bot has opened.

import { drawBlocks } from "./blocks.js";

const dialog = document.querySelector("dialog");
const form = dialog.querySelector("form");
const problem = form.querySelector(".problem");
const [cancel, submit] = form.querySelectorAll("button");
let shown = null;

export function drawModal(view, act) {
  if (!view) dialog.close();
  if (!view || view.id === shown) return;
  shown = view.id;
  form.querySelector("h2").textContent = view.title.text;
  cancel.textContent = view.close.text;
  submit.textContent = view.submit.text;
  problem.textContent = "";
  drawBlocks(form.querySelector(".blocks"), view.blocks);
  form.reset();
  cancel.onclick = dialog.oncancel = () => act("cancel");
  form.onsubmit = (event) => {
    event.preventDefault();
    act("submit", new FormData(form), problem);
  };
  dialog.showModal();
}

// A browser would let Tab leave for its own toolbar.
dialog.onkeydown = (event) => {
  const ends = [form.elements[0], submit];
  const [next, last] = event.shiftKey ? ends.toReversed() : ends;
  if (event.key !== "Tab" || event.target !== last) return;
  event.preventDefault();
  next.focus();
};
