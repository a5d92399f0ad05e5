salvo_library(flight EXPORTED
  SOURCES clearance_grid.cpp coast_kernel.cpp coast_pass.cpp coasting.cpp coasting_flight.cpp
          contact_relay.cpp held_shots.cpp kind_table.cpp obstacles.cpp prediction.cpp projectiles.cpp
          forces.cpp handover.cpp launcher.cpp live_shots.cpp piercing_shots.cpp row_forces.cpp shot_context.cpp
          shot_search.cpp
          outline.cpp sweep.cpp
          clearance_tiles.cpp obstacle_check.cpp obstacle_marks.cpp obstacle_table.cpp one_sided.cpp
          bulk/body_copies.cpp bulk/body_links.cpp bulk/cell_order.cpp
          bulk/grain_chunk.cpp bulk/grain_flight.cpp bulk/grain_rules.cpp bulk/grain_runs.cpp
          bulk/grain_solver.cpp bulk/grain_store.cpp bulk/held_obstacles.cpp
          bulk/liquid_pairs.cpp bulk/loose_flight.cpp bulk/loose_pass.cpp
          bulk/overrun.cpp bulk/pair_search.cpp bulk/rest_map.cpp
          bulk/sand_pairs.cpp bulk/seepage.cpp bulk/shape_contact.cpp bulk/shape_contacts.cpp
  PUBLIC salvo::pool)
# Without the first the compiler will not vectorise a square root; no result changes. The second is
# about passing eight lanes between functions, and those here are all inlined.
target_compile_options(salvo_flight PRIVATE -fno-math-errno -Wno-psabi)
