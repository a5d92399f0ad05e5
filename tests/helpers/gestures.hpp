#pragma once

#include <vector>

#include "game/editor/editor.hpp"

namespace salvo::test {

inline void trace(Editor& editor, const std::vector<b2Vec2>& path) {
  editor.handle({Pointer::Phase::press, path.front()});
  for (const b2Vec2 point : path) editor.handle({Pointer::Phase::move, point});
  editor.handle({Pointer::Phase::release, path.back()});
}

inline void drag(Editor& editor, b2Vec2 from, b2Vec2 to) {
  trace(editor, {from, 0.5F * (from + to), to});
}

inline void draw(Editor& editor, Tool tool, b2Vec2 from, b2Vec2 to) {
  editor.choose(tool);
  drag(editor, from, to);
}

inline void put(Editor& editor, Tool tool, b2Vec2 at) {
  draw(editor, tool, at, at);
}

}  // namespace salvo::test
