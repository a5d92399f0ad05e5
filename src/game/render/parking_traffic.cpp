#include "game/render/parking_traffic.hpp"

namespace salvo {

void ParkingTraffic::observe(const BodyPool& pool) {
  for (Trip& trip : trips_) {
    if (!trip.is_return) trip.far_end = seen_.at(trip.slot).position;
  }
  for (std::uint32_t slot = 0; slot < slots_followed; ++slot) {
    Seen& seen = seen_.at(slot);
    const Handle loan = pool.bodies().loan_of(slot);
    // One that is lent again at once, or destroyed, never gets back to the lot.
    if (seen.loan && pool.bodies().state(slot) == SlotState::reserved)
      start({slot, seen.position, true});
    if (loan) seen.position = pool.body(loan)->GetPosition();
    if (loan && !seen.loan && pool.def().strategy != Strategy::none)
      start({slot, seen.position, false});
    seen.loan = loan;
  }
}

void ParkingTraffic::start(const Trip& trip) {
  if (trips_.size() < most_trips) trips_.push_back(trip);
}

void ParkingTraffic::update(float elapsed_s) {
  for (Trip& trip : trips_) trip.age_s += elapsed_s;
  std::erase_if(trips_, [](const Trip& trip) { return trip.age_s >= Trip::length_s; });
}

}  // namespace salvo
