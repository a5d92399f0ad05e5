// The inspector's fields for shots, and for what fires them.
#pragma once

#include "game/ui/form.hpp"

namespace salvo {

void choose_kind(const char* label, const Scene& scene, KindId& projectile, Form& form);
void inspect_kind(const Scene& scene, KindId kind, Form& form);
/// Every kind, folded, and a button that adds one.
void inspect_kinds(const Scene& scene, Form& form);
void inspect_cannon(const Scene& scene, Form& form);

}  // namespace salvo
