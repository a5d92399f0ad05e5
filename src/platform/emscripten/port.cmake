use_headers(fast_float FastFloat::fast_float)
target_link_libraries(salvo_platform PRIVATE FastFloat::fast_float)

set(imports "${CMAKE_CURRENT_LIST_DIR}/imports.js")
file(GLOB_RECURSE assets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/*")
set_property(TARGET salvo_platform PROPERTY INTERFACE_LINK_DEPENDS "${imports}" ${assets})
foreach(weight Medium SemiBold Bold)
  list(APPEND fonts "--embed-file=${SALVO_FONT_FOLDER}/Inter-${weight}.otf@/share/salvo/fonts/Inter-${weight}.otf")
endforeach()
target_link_options(salvo_platform INTERFACE
  "--js-library=${imports}" "--embed-file=${PROJECT_SOURCE_DIR}/assets@/share/salvo" ${fonts}
  # Any higher runs wasm-opt, and conda-forge's is too old for its Emscripten. Compiling is still at -O3.
  -O1 -Wno-version-check
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=2MB
  # A module that the page, or Node.js with its own files, sets up and then starts.
  -sEXPORT_ES6 -sENVIRONMENT=web,node -sINVOKE_RUN=0 -lnodefs.js
  -sEXPORTED_FUNCTIONS=_main,_salvo_frame,_salvo_gesture,_salvo_layout,_salvo_connect_page,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=callMain,FS,UTF8ToString)
