#include "flight/grains/grain_solver.hpp"

#include <algorithm>

namespace salvo {

void GrainSolver::reserve(std::size_t grains, bool for_liquid) {
  const std::size_t chunks = grains / WorkingSet::chunk_size + 1;
  chunks_.resize(std::max(chunks_.size(), chunks));
  (for_liquid ? reserved_for_.liquid : reserved_for_.solid) = true;
  for (GrainChunk& chunk : chunks_) chunk.reserve(reserved_for_);
  set_.reserve(grains);
  order_.reserve(grains);
  search_.reserve(grains);
  shared_pairs_.reserve(grains / 16 + 128, reserved_for_);
  uncoloured_.reserve(grains / (reserved_for_.liquid ? 2 : 6) + 256);
  colours_.reserve(grains);
  hits_.reserve(1024);
  if (for_liquid) seepage_.reserve(grains / 4 + 256);
}

void GrainSolver::prepare(std::span<const std::size_t> live) {
  rules_.refresh(context_, live);
  bodies_.clear();
  hits_.clear();
  chunk_count_ = 0;
}

template <class Work>
void GrainSolver::for_each_chunk(const Work& work, bool may_ask_filter) {
  // The caller's own contact filter is not expected to be safe on other threads.
  const bool is_serial = may_ask_filter && context_.kinds.filter(0).contact_filter != nullptr;
  if (context_.def.scheduler && !is_serial) {
    return for_each_part(context_.def.scheduler, chunk_count_,
                         [&](std::size_t number) { work(chunks_[number]); });
  }
  // Each pass starts where the last one ended, with the chunks that are still in the cache.
  goes_backwards_ = !goes_backwards_;
  for (std::size_t i = 0; i < chunk_count_; ++i)
    work(chunks_[goes_backwards_ ? chunk_count_ - 1 - i : i]);
}

void GrainSolver::step(GrainStore& grains, const RestMap& rest, const ObstacleSet* held_shots) {
  const GrainStep step{context_, rules_, set_};
  const float step_s = context_.clock.next().step_s;
  load(step, grains, rest);
  if (rules_.has_pairs())
    for_each_chunk([&](GrainChunk& chunk) { chunk.find_pairs(step, search_, order_); });
  add_shared_pairs(step);
  for_each_chunk([&](GrainChunk& chunk) { chunk.find_shapes(step, held_shots); }, true);
  seepage_.clear();
  for (GrainChunk& chunk : chunks()) {
    chunk.shapes().for_each_moving([&](ShapeContact& contact) {
      contact.attach(step, bodies_);
      seepage_.note(step, contact);
    });
  }
  seepage_.find_gaps(step);
  links_.gather(bodies_, step_s, rules_.substeps());

  for (int substep = 0; substep < rules_.substeps(); ++substep) take_substep(step, substep == 0);

  shared_pairs_.sand.note_touches(step);
  for_each_chunk(
      [&](GrainChunk& chunk) {
        chunk.end_substep(step, bodies_);
        chunk.store(step, rest);
      },
      true);
  shared_pairs_.sand.remember(step);
  bodies_.hand_over(step_s);
}

void GrainSolver::load(const GrainStep& step, GrainStore& grains, const RestMap& rest) {
  // Grains mix slowly, so it is enough to put their records in order now and then.
  constexpr std::uint32_t steps_between_rearranging = 16;
  set_.grains = grains.all_to_change();
  order_.sort(step, rest);
  if (context_.clock.now().tick % steps_between_rearranging == 0) {
    order_.rearrange(set_);
    grains.note_slots();
  }
  set_.fit(rules_.forces_differ());
  search_.resize(set_.size());
  chunk_count_ = set_.chunk_count();
  chunks_.resize(std::max(chunks_.size(), chunk_count_));
  for_each_part(context_.def.scheduler, chunk_count_, [&](std::size_t number) {
    chunks_[number].load(step, number, search_, order_.grid());
  });
}

void GrainSolver::add_shared_pairs(const GrainStep& step) {
  // A boulder in fine sand has more contacts than there are colours, so they are added in rounds.
  constexpr int most_rounds = 16;
  shared_pairs_.clear(set_.spare_for(chunk_count_));
  uncoloured_.clear();
  for (const GrainChunk& chunk : chunks())
    uncoloured_.insert(uncoloured_.end(), chunk.pairs_left_over().begin(),
                       chunk.pairs_left_over().end());
  colours_.resize(set_.size());
  const GrainArrays set = step.arrays();
  for (int round = 0; round < most_rounds && !uncoloured_.empty(); ++round) {
    for (const GrainPair pair : uncoloured_) colours_[pair.a] = colours_[pair.b] = {};
    std::erase_if(uncoloured_, [&](GrainPair pair) {
      const bool is_added = shared_pairs_.add(step, set, pair, colours_[pair.a], colours_[pair.b]);
      for (const GrainIndex index : {pair.a, pair.b}) set.flags[index] |= colours_[index].flags();
      return is_added;
    });
    shared_pairs_.finish();
  }
  shared_pairs_.prepare(step);
}

/// A chunk ends one substep and begins the next in one go, while it is in the cache.
void GrainSolver::take_substep(const GrainStep& step, bool is_first) {
  const auto finish_last = [&](GrainChunk& chunk) {
    if (!is_first) chunk.end_substep(step, bodies_);
  };
  if (rules_.has_liquid()) {
    for_each_chunk([&](GrainChunk& chunk) {
      finish_last(chunk);
      chunk.measure_liquid(step);
    });
    shared_pairs_.liquid.measure(step);
    for_each_chunk([&](GrainChunk& chunk) { chunk.press_liquid(step, is_first); });
    shared_pairs_.liquid.press(step);
  }
  for_each_chunk([&](GrainChunk& chunk) {
    if (!rules_.has_liquid()) finish_last(chunk);
    chunk.begin_substep(step);
  });

  shared_pairs_.sand.solve(step, hits_);
  bodies_.begin_substep(context_.world.GetGravity(), rules_.substep_s());
  for (GrainChunk& chunk : chunks()) {
    chunk.shapes().for_each_moving(
        [&](ShapeContact& contact) { contact.solve(step, &bodies_[contact.body()], hits_); });
  }
  seepage_.solve(step, bodies_);
  links_.solve(bodies_);
  bodies_.end_substep(rules_.substep_s());
}

}  // namespace salvo
