#include "world/scene/field_reader.hpp"

#include "flight/geometry/boxes.hpp"

namespace salvo {
namespace {

GravityWell read_well(const TomlValue& table) {
  table.allow_only({"position", "radius", "pull", "range"});
  GravityWell well{table.require("position", "[0.0, 10.0]").pair(limits::coordinate),
                   table.require("radius", "4.0").number({0.01, max_coordinate_m, "m"}),
                   table.require("pull", "20.0").number({-max_gravity, max_gravity, "m/s²"})};
  if (const auto v = table.find("range"))
    well.range_m = v->number_or_infinity({0.01, 3 * max_coordinate_m, "m"});
  return well;
}

WindZone read_wind_zone(const TomlValue& table) {
  table.allow_only({"area", "wind"});
  const TomlValue area = table.require("area", "[[-2.0, 0.0], [2.0, 20.0]]");
  const b2AABB corners = area.corners(limits::coordinate);
  if (corners.lowerBound.x == corners.upperBound.x || corners.lowerBound.y == corners.upperBound.y)
    area.fail("the region is empty. Give two opposite corners.");
  return {box_between(corners.lowerBound, corners.upperBound),
          table.require("wind", "[0.0, 5.0]").pair({-max_wind, max_wind, "N/m"})};
}

}  // namespace

Fields read_fields(const TomlValue& top) {
  Fields fields;
  for (const TomlValue& table : top.tables("well", max_fields_of_a_sort))
    fields.wells.push_back(read_well(table));
  for (const TomlValue& table : top.tables("wind_zone", max_fields_of_a_sort))
    fields.winds.push_back(read_wind_zone(table));
  return fields;
}

}  // namespace salvo
