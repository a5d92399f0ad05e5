salvo_library(flight EXPORTED
  SOURCES clearance_grid.cpp coast_kernel.cpp coast_kernel_avx2.cpp coasting.cpp contact_relay.cpp
          obstacles.cpp projectiles.cpp projectiles_coast.cpp projectiles_predict.cpp sweep.cpp
  PUBLIC salvo::pool)
# Without these the compiler will not vectorise a square root or a comparison. No result changes.
set_source_files_properties(coast_kernel.cpp PROPERTIES
                            COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
