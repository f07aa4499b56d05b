// The box in which a message is written, with its files and suggestions.

import { drawList, element } from "./dom.js";

// `send` takes the form's data, and resolves to whether it went.
export function addComposer(pane, label, send) {
  pane.append(document.querySelector("#composer").content.cloneNode(true));
  const form = pane.querySelector("form");
  const { text, file } = form.elements;
  text.placeholder = text.ariaLabel = label;

  function showFiles() {
    const names = [...file.files].map((each) => each.name).join(", ");
    const remove = element("button", { type: "button", onclick: () => setFiles(null) }, `Remove ${names}`);
    form.querySelector(".attached").replaceChildren(...(names ? [remove] : []));
  }

  function setFiles(files) {
    file.files = files ?? new DataTransfer().files;
    showFiles();
    text.focus();
  }

  file.onchange = () => setFiles(file.files);
  form.querySelector(".attach").onclick = () => file.click();
  text.onkeydown = (event) => {
    // Enter also confirms a word in a Japanese input method.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!text.value.trim() && !file.files.length) return;
    const written = new FormData(form);
    const kept = new DataTransfer();
    for (const each of file.files) kept.items.add(each);
    text.value = "";
    setFiles(null);
    if (await send(written)) return;
    text.value = written.get("text") + text.value;
    setFiles(kept.files);
  };

  function suggestion(words) {
    const written = () => {
      const data = new FormData();
      data.set("text", words);
      return data;
    };
    const shown = words.replace(":\n", ": ").replaceAll("\n", " · ");
    return element("button", { type: "button", title: shown, onclick: () => send(written()) }, shown);
  }

  return {
    focus: () => text.focus(),
    suggest: (messages) => drawList(form.querySelector(".suggestions"), messages, suggestion),
  };
}
