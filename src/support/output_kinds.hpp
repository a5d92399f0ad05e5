#pragma once

#include "support/output.hpp"

/// Each is known by how it begins. A change to that must keep the old beginning recognised.
namespace salvo::output_kinds {

inline constexpr OutputKind recording{"recording"};
inline constexpr OutputKind replay{"replay"};
inline constexpr OutputKind link{"link"};
/// One that is there already may be MangoHud's own.
inline constexpr OutputKind mangohud_log{"MangoHud log"};

inline constexpr OutputKind recording_metadata{
    "description of a recording", [](std::string_view text) {
      return text.starts_with("{\n  \"format\": 1,\n  \"started\": ") &&
             text.find("\n  \"machine\": ") != std::string_view::npos;
    }};

inline constexpr OutputKind state{"state file", [](std::string_view text) {
                                    return text.starts_with("kind,age_ticks,x,y,vx,vy\n");
                                  }};

inline constexpr OutputKind bodies{"file of bodies", [](std::string_view text) {
                                     return text.starts_with("index,x,y,angle,vx,vy\n");
                                   }};

/// Not any PNG: ours are 8-bit RGB, with the pixels straight after the header, in a zlib stream
/// marked 78 5E. Cameras, paint programs and libpng add chunks or compress otherwise.
inline constexpr OutputKind screenshot{"screenshot", [](std::string_view bytes) {
                                         return bytes.size() > 43 && bytes.starts_with("\x89PNG") &&
                                                bytes.substr(24, 2) == "\x08\x02" &&
                                                bytes.substr(37, 6) == "IDAT\x78\x5E";
                                       }};

inline constexpr OutputKind report_page{
    "report page", [](std::string_view text) {
      return text.starts_with("<!DOCTYPE html>") &&
             text.find("<title>Salvo frame-time report</title>") != std::string_view::npos;
    }};

inline constexpr OutputKind trace{"trace", [](std::string_view text) {
                                    return text.starts_with(
                                        "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n"
                                        R"({"ph":"M","name":"process_name","pid":1,"tid":1,)");
                                  }};

}  // namespace salvo::output_kinds
