// What Emscripten gives to imports.js.
type Pointer = number;

declare const Module: import("./page/salvo.js").Salvo;
declare const HEAP32: Int32Array;
declare const HEAPU8: Uint8Array<ArrayBuffer>;
declare function UTF8ToString(text: Pointer): string;
declare function stringToNewUTF8(text: string): Pointer;
declare function addToLibrary(functions: Record<string, string[] | ((...values: number[]) => unknown)>): void;
