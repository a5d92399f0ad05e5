// The part of Emscripten's generated salvo.js that the page uses.
import type { GameLink } from "./game_link.js";

export interface FileSystem {
  analyzePath(path: string): { exists: boolean };
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  stat(path: string): { ino: number; mode: number; size: number; mtime: Date };
  unlink(path: string): void;
  utime(path: string, readAtMs: number, savedAtMs: number): void;
  writeFile(path: string, bytes: Uint8Array, options: { canOwn: boolean }): void;
}

export interface Salvo {
  FS: FileSystem;
  SDL2?: { audioContext?: AudioContext };
  page?: GameLink;
  callMain(words: string[]): number;
  _salvo_connect_page(): void;
  _salvo_frame(): number;
  _salvo_gesture(): void;
  _salvo_layout(): number;
  UTF8ToString(address: number): string;
}

export default function createSalvo(options: { canvas: HTMLCanvasElement; wasmBinary: ArrayBuffer }): Promise<Salvo>;
