// The inspector's fields for joints, switches and emitters.
#pragma once

#include "game/ui/form.hpp"

namespace salvo {

void inspect_joint(const Scene& scene, JointDef& joint, Form& form);
void inspect_switch(const Scene& scene, std::size_t index, Form& form);
void inspect_emitter(const Scene& scene, EmitterDef& emitter, Form& form);

}  // namespace salvo
