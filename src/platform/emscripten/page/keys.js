// SDL takes every key for the game. This leaves the browser its own.

/** @param {KeyboardEvent} event */
function belongsToBrowser(event) {
  if (event.metaKey || ["F5", "F6", "F11", "F12"].includes(event.key)) return true;
  if (event.altKey && !event.ctrlKey) return event.key.startsWith("Arrow");
  // Pasting, reloading, the address bar, tabs, zoom and the developer tools.
  return event.ctrlKey && !event.altKey && /^(Key[VRLNTWQIJ]|Tab|Digit\d|Minus|Equal)$/.test(event.code);
}

export function shareKeysWithBrowser() {
  addEventListener(
    "keydown",
    (event) => {
      if (!event.isTrusted || !belongsToBrowser(event)) return;
      event.stopImmediatePropagation();
      // The editor pastes too. SDL would cancel the real key, and the paste event with it, so it gets a copy.
      if (event.code === "KeyV") dispatchEvent(new KeyboardEvent("keydown", event));
    },
    true,
  );
  // A page sees the clipboard only in this event, so the text is typed into the game's field.
  addEventListener("paste", (event) => {
    const longestField = 1000;
    for (const letter of (event.clipboardData?.getData("text") ?? "").trim().slice(0, longestField)) {
      dispatchEvent(new KeyboardEvent("keypress", { charCode: letter.codePointAt(0) }));
    }
  });
}
