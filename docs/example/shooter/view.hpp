// Draws the fight as text, two columns and one row to the metre.
#pragma once

#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "arena.hpp"
#include "game.hpp"

inline char symbol_of(salvo::KindId kind, const Kinds& kinds) {
  if (kind == kinds.enemy_bullet) return 'o';
  if (kind == kinds.lance) return '=';
  if (kind == kinds.missile) return '!';
  return kind == kinds.shrapnel ? '*' : '.';
}

inline void draw(const Game& game) {
  std::vector<std::string> rows(23, std::string(77, ' '));
  const auto plot = [&](b2Vec2 point, char symbol) {
    const std::size_t row = std::lround(11 - point.y);
    const std::size_t column = std::lround(38 + 2 * point.x);
    if (row < rows.size() && column < rows[row].size()) rows[row][column] = symbol;
  };

  game.shots().for_each(
      [&](const salvo::Shot& shot) { plot(shot.position, symbol_of(shot.kind, game.kinds())); });
  b2Vec2 from = arena_corners.back();
  for (const b2Vec2 to : arena_corners) {
    for (int part = 0; part < 64; ++part) plot(from + part / 64.0F * (to - from), '#');
    from = to;
  }
  for (const Ship& enemy : game.enemies()) plot(enemy.position(), 'W');
  plot(game.player().position(), '@');

  std::printf("\x1b[H\x1b[J");  // Clears the terminal.
  for (const std::string& row : rows) std::puts(row.c_str());
  std::printf("@ you  . gun  = lance  ! missile  * shrapnel  W enemy  o its shot   kills: %d ",
              game.score().kills);
  std::fflush(stdout);
}
