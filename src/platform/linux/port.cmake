target_link_libraries(salvo_platform PRIVATE ${CMAKE_DL_LIBS})
