// Draws a list of messages, and keeps the reader's place in it.

import { drawBlocks } from "./blocks.js";
import { drawList, element } from "./dom.js";

const EMOJI = { eyes: "👀" };

function frame(message) {
  const time = new Date(message.ts * 1000).toLocaleTimeString([], { timeStyle: "short" });
  const avatar = message.bot
    ? element("img", { className: "avatar", src: "/static/icon.svg", alt: "" })
    : element("span", { className: `avatar ${message.author}`, ariaHidden: "true" }, message.author[0]);
  const byline = element(
    "div",
    { className: "byline" },
    element("strong", {}, message.author),
    message.bot && element("span", { className: "app" }, "APP"),
    element("time", {}, time),
    message.private && element("em", {}, "Only visible to you"),
  );
  const parts = ["blocks", "extras"].map((className) => element("div", { className }));
  const made = element("article", { className: message.private ? "private" : "" }, avatar, byline, ...parts);
  made.dataset.ts = message.ts;
  return made;
}

function extra({ file, reaction, thread }) {
  if (reaction) return element("span", { className: "reaction", title: reaction }, `${EMOJI[reaction] ?? `:${reaction}:`} 1`);
  if (thread) return element("a", { className: "replies", href: thread });
  const size = element("small", {}, `Download · ${Math.ceil(file.size / 1000)} KB`);
  return element("a", { className: "file", href: `/files/${file.id}`, download: file.name }, file.name, size);
}

// For each scroller: "expected" after a click, then "shown" while its private answer is the newest thing.
const answers = new WeakMap();

export const expectAnswer = (scroller) => answers.set(scroller, "expected");

function follow(scroller, fresh, lastInView, opened) {
  const notices = fresh.filter((each) => each.matches(".private"));
  const answer = opened ? null : answers.get(scroller);
  if (answer === "expected" && notices.length) {
    answers.set(scroller, "shown");
    scroller.scrollTop = notices[0].offsetTop;
    return;
  }
  // A long answer comes in several parts, and is read from the first.
  if (answer === "shown" && notices.length === fresh.length) return;
  if (answer !== "expected") answers.delete(scroller);
  // Someone who has scrolled back to read is left there.
  if (opened || lastInView) scroller.scrollTop = scroller.scrollHeight;
}

// With `channel`, each message links to its thread there.
export function drawMessages(scroller, messages, channel) {
  const list = scroller.querySelector(".messages");
  const before = new Set(list.children);
  const lastInView = list.lastElementChild?.offsetTop < scroller.scrollTop + scroller.clientHeight;
  const frames = drawList(list, messages, frame, (message) => message.ts);
  messages.forEach((message, index) => {
    const [blocks, extras] = [...frames[index].children].slice(-2);
    drawBlocks(blocks, message.blocks);
    const thread = channel && !message.private && `#${channel}/${message.ts}`;
    const files = message.files.map((file) => ({ file }));
    const reactions = message.reactions.map((reaction) => ({ reaction }));
    const drawn = drawList(extras, [...files, ...reactions, ...(thread ? [{ thread }] : [])], extra);
    if (thread) drawn.at(-1).textContent = ["Reply in thread", "1 reply"][message.replies] ?? `${message.replies} replies`;
  });
  const fresh = frames.filter((each) => !before.has(each));
  if (fresh.length) follow(scroller, fresh, lastInView, !before.has(frames[0]));
}
