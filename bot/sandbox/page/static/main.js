// Shows the screen that the server sends, at the place that the address names.

import { drawBlocks } from "./blocks.js";
import { addComposer } from "./composer.js";
import { element } from "./dom.js";
import { drawMessages, expectAnswer } from "./messages.js";
import { drawModal } from "./modal.js";
import { firstMessages, nextReplies } from "./suggestions.js";

const find = (selector) => document.querySelector(selector);
const ENDED = "Copydesk has stopped. Run copydesk try again, and open the address that it prints.";
const setup = await (await fetch("/setup")).json();
const person = find("#person");
let screen, updates;
// The thread of a message sent after this time opens by itself, once the bot has replied there.
let followAfter = null;

function place() {
  const [id, ts] = location.hash.slice(1).split("/");
  const named = screen.channels.find((each) => each.id === id);
  const channel = named ?? screen.channels.find((each) => each.direct === id.startsWith("D"));
  const thread = channel.messages.filter((each) => ts && [each.ts, each.thread].includes(ts));
  return { home: id === "home", channel, thread };
}

async function act(action, body, problem = find("#problem")) {
  const response = await fetch(`/as/${person.value}/${action}`, { method: "POST", body }).catch(() => null);
  problem.textContent = response ? await response.text() : ENDED;
  return response?.ok;
}

function say(written, ts) {
  const { channel } = place();
  written.set("channel", channel.id);
  if (ts) written.set("thread", ts);
  else followAfter = channel.messages.at(-1)?.ts ?? "";
  find(`${ts ? "#thread" : "#channel"} .scroller`).scrollTop = 1e9;
  return act("say", written);
}

const inChannel = addComposer(find("#channel"), "Write a message", say);
const inThread = addComposer(find("#thread"), "Reply in the thread", (written) => say(written, place().thread[0].ts));

function drawNavigation({ home, channel }) {
  const [shared, direct] = screen.channels;
  Object.assign(find("#to-channel"), { href: `#${shared.id}`, textContent: `# ${shared.name}` });
  find("#to-direct").href = `#${direct.id}`;
  find("#close-thread").href = `#${channel.id}`;
  const current = find(home ? "#to-home" : channel.direct ? "#to-direct" : "#to-channel");
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link === current ? "page" : null;
  find("#channel-name").textContent = channel.direct ? "Copydesk" : current.textContent;
}

function draw() {
  const { home, channel, thread } = place();
  const focused = document.activeElement;
  const roots = channel.messages.filter((each) => !each.thread);
  drawNavigation({ home, channel });
  find("#home").hidden = !home;
  find("#channel").hidden = home;
  find("#thread").hidden = !thread.length;
  inChannel.turnTo(`${person.value}/${channel.id}`);
  if (thread.length) inThread.turnTo(`${person.value}/${thread[0].ts}`);
  inChannel.suggest(firstMessages);
  inThread.suggest(thread.length ? nextReplies(thread) : []);
  drawMessages(find("#channel .scroller"), roots, channel.id);
  drawMessages(find("#thread .scroller"), thread);
  drawBlocks(find("#home .blocks"), screen.home?.blocks ?? []);
  drawModal(screen.modal, act);
  // A used button goes away, and the next thing to do is in the same pane.
  const adrift = [focused, document.body].includes(document.activeElement);
  if (adrift && !focused.checkVisibility()) (thread.length ? inThread : inChannel).focus();
  const latest = thread.findLast((each) => each.bot)?.text ?? "";
  if (find("#news").textContent !== latest) find("#news").textContent = latest;
  const started = followAfter !== null && roots.findLast((each) => each.ts > followAfter && each.replies);
  if (started) location.hash = `${channel.id}/${started.ts}`;
}

function watch() {
  updates?.close();
  updates = new EventSource(`/as/${person.value}/screen`);
  updates.onopen = () => (find("#problem").textContent = "");
  updates.onerror = () => (find("#problem").textContent = ENDED);
  updates.onmessage = (event) => {
    screen = JSON.parse(event.data);
    draw();
  };
  if (location.hash === "#home") act("home");
}

function drawBanner({ model, search, samples, library }) {
  const sources = [search && `${search} search`, library && (samples ? "the sample pages on harbour pilots" : "your sources")];
  const from = sources.filter(Boolean).join(" and ");
  const rest = model
    ? ` from ${from}. Nothing here reaches Slack.`
    : ` It copies sentences from ${from}, so judge the process, not the prose. Set GOOGLE_API_KEY for a real model.`;
  find("#banner").append(element("strong", {}, model ? `${model} is writing` : "A stand-in model is writing."), rest);
}

find("main").onclick = ({ target }) => {
  if (target.matches("#home .blocks button")) act("click_on_home", new URLSearchParams({ value: target.value }));
  if (!target.matches("article button")) return;
  const { ts } = target.closest("article").dataset;
  expectAnswer(target.closest(".scroller"));
  act("click", new URLSearchParams({ channel: place().channel.id, ts, action: target.value }));
};
window.onhashchange = () => {
  followAfter = null;
  draw();
  const { home, thread } = place();
  if (home) act("home");
  else (thread.length ? inThread : inChannel).focus();
};
find("#thread").onkeydown = (event) => {
  if (event.key === "Escape" && !event.isComposing) find("#close-thread").click();
};
person.append(...setup.people.map(({ id, name }) => new Option(name, id, false, id === sessionStorage.person)));
person.onchange = () => {
  sessionStorage.person = person.value;
  watch();
};
drawBanner(setup);
watch();
inChannel.focus();
