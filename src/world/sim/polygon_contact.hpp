#pragma once

namespace salvo {

/// Box2D 2.4 misses some overlaps of two polygons. Where the axes of both are nearly as good, it
/// prefers a face of the first, and clips one edge of the second to that. On a gentle curve, such
/// as a hill, that edge may lie wholly beside the face, and a crate falls into the hill.
///
/// After this call, new contacts in every world of the program try the second's face as well.
void mend_polygon_contacts();

}  // namespace salvo
