# install_notices("PACKAGE;..." FOLDER [argument of install()...]): the licences of Debian's packages.
function(install_notices packages folder)
  foreach(package IN LISTS packages)
    set(notice /usr/share/doc/${package}/copyright)
    if(EXISTS ${notice})
      file(REAL_PATH ${notice} notice)
      install(FILES ${notice} RENAME ${package}.txt DESTINATION "${folder}" ${ARGN})
    else()
      install(CODE "message(WARNING \"${notice} is missing. Add that notice before passing Salvo on.\")" ${ARGN})
    endif()
  endforeach()
endfunction()

# Those notices refer to these texts, which only Debian has at hand.
function(install_common_licences folder)
  set(texts Apache-2.0 CC0-1.0 MPL-1.1 GPL-2 GPL-3 LGPL-2.1)
  list(TRANSFORM texts PREPEND /usr/share/common-licenses/)
  install(FILES ${texts} OPTIONAL DESTINATION "${folder}/common-licenses" ${ARGN})
endfunction()

# Every program has these compiled in. A port has the others too, which on Linux are shared.
set(compiled_in_packages libimgui-dev libcli11-dev nlohmann-json3-dev libboost-dev)
set(carried_packages libbox2d-dev libfmt-dev libtomlplusplus-dev libstb-dev libicu-dev libminizip-dev
    liblz4-dev fonts-inter)
set(port_packages ${compiled_in_packages} ${carried_packages} libsdl2-dev libsdl2-mixer-dev zlib1g-dev)

set(typeface Inter-Medium.otf Inter-SemiBold.otf Inter-Bold.otf)
list(TRANSFORM typeface PREPEND "${SALVO_FONT_FOLDER}/")
