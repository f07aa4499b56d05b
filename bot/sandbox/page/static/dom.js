// Builds elements, and updates lists of them without disturbing focus or selection.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

const drawnFrom = new WeakMap();

// An item that has not changed keeps its element. `name` may leave out what `draw` does not use.
export function drawList(parent, items, draw, name = JSON.stringify) {
  const unused = Map.groupBy(parent.children, (child) => drawnFrom.get(child));
  const wanted = items.map((item) => {
    const key = name(item);
    const child = unused.get(key)?.shift() ?? draw(item);
    drawnFrom.set(child, key);
    return child;
  });
  for (const child of [...unused.values()].flat()) child.remove();
  wanted.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
  return wanted;
}
