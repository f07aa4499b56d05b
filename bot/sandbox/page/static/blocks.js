// Draws Slack's blocks. Only `html`, which the server has made safe, is read as markup.

import { drawList, element } from "./dom.js";

const STATUS = { pending: "Waiting", in_progress: "Running", complete: "Done", error: "Failed" };

function text(source, className) {
  if (source.html === undefined) return element("div", { className }, source.text);
  const shown = element("div", { className, innerHTML: source.html });
  for (const link of shown.querySelectorAll("a:not([href^='#'])")) {
    if (/^https?:/.test(link.getAttribute("href"))) Object.assign(link, { target: "_blank", rel: "noreferrer" });
    else link.replaceWith(...link.childNodes);
  }
  return shown;
}

function button({ text, style, action_id }) {
  return element("button", { type: "button", className: style ?? "", value: action_id }, text.text);
}

function section({ text: words, accessory }) {
  if (!accessory) return text(words, "section");
  const beside = Object.assign(button(accessory), { value: accessory.value });
  return element("div", { className: "section beside" }, text(words, ""), element("div", { className: "actions" }, beside));
}

function task({ title, status }) {
  return element("li", {}, element("span", { className: status, role: "img", ariaLabel: STATUS[status] }), title);
}

function input({ block_id, label, hint, element: field }) {
  const box = element("textarea", { name: block_id, rows: 5, maxLength: field.max_length ?? 3000 });
  const named = element("label", {}, element("strong", {}, label.text), box);
  return element("div", {}, named, hint && text(hint, "context"));
}

const DRAW = {
  section,
  markdown: (block) => text(block, "markdown"),
  header: (block) => element("h3", {}, block.text.text),
  divider: () => element("hr"),
  context: (block) => element("div", { className: "context" }, ...block.elements.map((each) => text(each, ""))),
  actions: (block) => element("div", { className: "actions" }, ...block.elements.map(button)),
  plan: (block) =>
    element("div", { className: "plan" }, element("strong", {}, block.title), element("ul", {}, ...block.tasks.map(task))),
  input,
};

export function drawBlocks(parent, blocks) {
  const unknown = (block) => element("div", { className: "context" }, `This page cannot draw a ${block.type} block.`);
  // A block's id may follow its position, and a button must keep the focus when it moves.
  const name = (block) => JSON.stringify({ ...block, block_id: null });
  drawList(parent, blocks, (block) => (DRAW[block.type] ?? unknown)(block), name);
}
