salvo_library(flight
  SOURCES clearance_grid.cpp coast_kernel.cpp coast_kernel_avx2.cpp coasting.cpp contact_relay.cpp obstacles.cpp projectiles.cpp
          projectiles_coast.cpp projectiles_predict.cpp sweep.cpp
  PUBLIC salvo::pool)
# A fused multiply-add rounds once where Box2D rounds twice, and coasting must match it to the bit.
target_compile_options(salvo_flight PUBLIC -ffp-contract=off)
# Without these the compiler will not vectorise a square root or a comparison. No result changes.
set_source_files_properties(coast_kernel.cpp PROPERTIES
                            COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
