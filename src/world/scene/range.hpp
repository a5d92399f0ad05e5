#pragma once

namespace salvo {

struct Range {
  float low = 0;
  float high = 0;
};

}  // namespace salvo
