// The box in which a message is written, with its files and suggestions.

import { drawList, element } from "./dom.js";

// A file that is chosen again replaces the one of its name.
const joined = (files, more) => [...new Map([...files, ...more].map((each) => [each.name, each])).values()];

function formData(text, files = []) {
  const data = new FormData();
  data.set("text", text);
  for (const each of files) data.append("file", each);
  return data;
}

// `send` takes the form's data, and resolves to whether it went.
export function addComposer(pane, label, send) {
  pane.append(document.querySelector("#composer").content.cloneNode(true));
  const form = pane.querySelector("form");
  const { text, file } = form.elements;
  text.placeholder = text.ariaLabel = label;

  // What is not yet sent, for each person and conversation. `unsent` is the one in the box.
  const kept = new Map();
  let unsent = { text: "", files: [] };

  function show() {
    text.value = unsent.text;
    const remove = (each) => () => setFiles(unsent.files.filter((other) => other !== each));
    const buttons = unsent.files.map((each) => element("button", { type: "button", onclick: remove(each) }, `Remove ${each.name}`));
    form.querySelector(".attached").replaceChildren(...buttons);
  }

  function setFiles(files) {
    unsent.files = files;
    show();
    text.focus();
  }

  function turnTo(conversation) {
    if (!kept.has(conversation)) kept.set(conversation, kept.size ? { text: "", files: [] } : unsent);
    if (kept.get(conversation) === unsent) return;
    unsent = kept.get(conversation);
    show();
  }

  text.oninput = () => (unsent.text = text.value);
  file.onchange = () => {
    setFiles(joined(unsent.files, file.files));
    file.value = "";
  };
  form.querySelector(".attach").onclick = () => file.click();
  text.onkeydown = (event) => {
    // Enter also confirms a word in a Japanese input method.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [from, sent] = [unsent, { ...unsent }];
    if (!sent.text.trim() && !sent.files.length) return;
    unsent.text = "";
    setFiles([]);
    if (await send(formData(sent.text, sent.files))) return;
    Object.assign(from, { text: sent.text + from.text, files: joined(sent.files, from.files) });
    show();
  };

  function suggestion(words) {
    const shown = words.replace(/:\n+/, ": ").replaceAll("\n", " · ");
    return element("button", { type: "button", title: shown, onclick: () => send(formData(words)) }, shown);
  }

  return {
    turnTo,
    focus: () => text.focus(),
    suggest: (messages) => drawList(form.querySelector(".suggestions"), messages, suggestion),
  };
}
