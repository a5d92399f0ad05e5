#include "lab/report/background_card.hpp"

#include <new>
#include <stdexcept>
#include <utility>

namespace salvo {

BackgroundCard::BackgroundCard(CardQuery query)
    : thread_([this, query = std::move(query)](const std::stop_token& stop) {
        try {
          result_ = make_card(query, Progress([&](double done) {
                                progress_ = done;
                                if (stop.stop_requested()) throw std::runtime_error("cancelled");
                              }));
        } catch (const std::bad_alloc&) {
          error_ = "There is not enough memory for it. Split the file.";
        } catch (const std::exception& failure) {
          error_ = failure.what();
        }
        running_ = false;
      }) {}

}  // namespace salvo
