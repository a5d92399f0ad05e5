salvo_library(flight
  SOURCES clearance_grid.cpp coasting.cpp contact_relay.cpp obstacles.cpp projectiles.cpp
          projectiles_coast.cpp projectiles_predict.cpp sweep.cpp
  PUBLIC salvo::pool)
# A fused multiply-add rounds once where Box2D rounds twice, and coasting must match it to the bit.
target_compile_options(salvo_flight PUBLIC -ffp-contract=off)
