// The bodies of imports.hpp, which Emscripten links into the program. They only convert text, and
// leave the work to the page's GameLink, which is `Module.page`. Under Node.js there is none.
addToLibrary({
  // SDL's audio calls these two without saying so.
  salvo_has_page__deps: ["$autoResumeAudioContext", "$dynCall"],
  salvo_has_page: () => Module.page !== undefined,
  salvo_start_frames: () => Module.page?.startFrames(() => Boolean(Module._salvo_frame()), Module._salvo_gesture),
  salvo_download: (name, bytes, count) => Module.page?.download(UTF8ToString(name), HEAPU8.slice(bytes, bytes + count)),
  salvo_open_in_new_tab: (html) => Module.page?.openInNewTab(UTF8ToString(html)),
  salvo_pick_file: () => Module.page?.pickFile(),
  salvo_copy_text: (text) => Module.page?.copyText(UTF8ToString(text)),
  salvo_copy_link_to: (sceneText) => Module.page?.copyLinkTo(UTF8ToString(sceneText)),
  salvo_set_fullscreen: (fullscreen) => Module.page?.setFullscreen(Boolean(fullscreen)),
  salvo_is_stored: (path) => Module.page?.store.isStored(UTF8ToString(path)),
  salvo_is_handheld: () => matchMedia("(pointer: coarse)").matches,
  salvo_touch_was_cancelled: () => Module.page?.input.touchWasCancelled,
  salvo_clock_step_ms: () => Module.page?.clockStepMs,
  salvo_try_to_lock: (descriptor, path) => Module.page?.locks.take(descriptor, UTF8ToString(path)) ?? true,
  salvo_unlock: (descriptor) => Module.page?.locks.release(descriptor),

  salvo_host_name__deps: ["$stringToNewUTF8"],
  salvo_host_name: () => stringToNewUTF8(Module.page ? navigator.userAgent : "Node.js"),

  salvo_ask_for_text__deps: ["$stringToNewUTF8"],
  salvo_ask_for_text: (soFar) => {
    const text = prompt("", UTF8ToString(soFar));
    return text === null ? 0 : stringToNewUTF8(text);
  },
  salvo_address__deps: ["$stringToNewUTF8"],
  salvo_address: () => stringToNewUTF8(location.origin + location.pathname),
  salvo_pasted_text__deps: ["$stringToNewUTF8"],
  salvo_pasted_text: () => stringToNewUTF8(Module.page?.input.pastedText ?? ""),

  salvo_take_event__deps: ["$stringToNewUTF8"],
  salvo_take_event: (type) => {
    const event = Module.page?.events.shift();
    if (!event) return 0;
    HEAP32[type >>> 2] = event.type;
    return stringToNewUTF8(event.text);
  },
});
