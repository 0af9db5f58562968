//! Mesh
//!
//! A model from a file. Births take its normals, UVs and colours. An open mesh has no inside, and
//! is solid from both sides.
//!
//! @role shape
//! @search model obj gltf glb geometry character terrain

struct MeshShape {
    /// An OBJ or glTF file, in its rest pose.
    mesh: Mesh,
    /// How much it is enlarged.
    /// @default Vec3(1, 1, 1)
    /// @slider 0 10
    /// @limits 0
    scale: vec3f,
}

// Layout of a mesh in `data`, in order:
// - A `MeshHeader`.
// - The cumulative area fraction of each triangle.
// - A `MeshTriangle` for each triangle.
// - Per interior grid point: its index and its nearest triangle. These end where the grid starts.
// - The grid, then the offset of each cell's triangle list, then the lists.

// Selects a triangle with probability proportional to its area, by binary search.
fn mesh_shape_select_triangle(first: u32, area_sample: f32) -> u32 {
    var low = 0u;
    var high = faisca_load_mesh_header(first).triangle_count;
    while high - low > 1u {
        let middle = (low + high) / 2u;
        if bitcast<f32>(data_word(first + faisca_MESH_HEADER_LENGTH, middle)) <= area_sample {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

fn mesh_shape_sample_triangle(first: u32, index: u32, random_sample: vec2f) -> ShapePoint {
    let triangle = faisca_load_mesh_triangle(first + faisca_load_mesh_header(first).triangles + faisca_MESH_TRIANGLE_LENGTH * index);
    let folded = select(random_sample, 1.0 - random_sample, random_sample.x + random_sample.y > 1.0);
    let weights = vec3f(folded, 1.0 - folded.x - folded.y);
    let interpolated_position = mat3x4f(triangle.position_a, triangle.position_b, triangle.position_c) * weights;
    let normal = mat3x4f(triangle.normal_a, triangle.normal_b, triangle.normal_c) * weights;
    var tint = mat3x4f(unpack4x8unorm(triangle.colors.x), unpack4x8unorm(triangle.colors.y), unpack4x8unorm(triangle.colors.z)) * weights;
    if triangle.image != 0u {
        tint *= picture_color(Picture(first + triangle.image), vec2f(interpolated_position.w, normal.w));
    }
    return ShapePoint(interpolated_position.xyz, normal.xyz, vec2f(interpolated_position.w, normal.w), tint);
}

fn mesh_shape_find_closest_point(corners: mat3x3f, normal: vec3f, point: vec3f) -> vec3f {
    var nearest = point - normal * dot(point - corners[0], normal);
    var min_distance = ENDLESS;
    for (var edge_index = 0; edge_index < 3; edge_index++) {
        let edge = corners[(edge_index + 1) % 3] - corners[edge_index];
        let offset = point - corners[edge_index];
        let on_edge = corners[edge_index] + edge * saturate(dot(offset, edge) / max(dot(edge, edge), 1e-30));
        if dot(cross(edge, offset), normal) < 0.0 && distance(on_edge, point) < min_distance {
            nearest = on_edge;
            min_distance = distance(on_edge, point);
        }
    }
    return nearest;
}

// Returns the signed distance and normal at `point`. Far from the surface, both are interpolated from the
// grid. A grid cannot represent thin sheets or creases, so cells near the surface test their triangles, and
// return the first one that a ray along `direction` hits, if any.
fn mesh_shape_query_distance(first: u32, point: vec3f, direction: vec3f, tolerance: f32) -> Surface {
    let header = faisca_load_mesh_header(first);
    let cell = grid_cell(first + header.grid, point);
    var interpolated = vec4f();
    var distance_bound = 0.0;
    var has_interior = false;
    for (var index = 0u; index < 8u; index++) {
        let value = grid_value(cell, grid_corner(index));
        interpolated += vec4f(value.xyz, abs(value.w)) * grid_weight(cell, grid_corner(index));
        distance_bound = max(distance_bound, abs(value.w) - length((cell.within - grid_corner(index)) * cell.spacing));
        has_interior = has_interior || value.w < 0.0;
    }
    let exit_distances = select(cell.within, 1.0 - cell.within, direction > vec3f()) / max(abs(direction), vec3f(1e-9));
    let cell_range = (select(0.0, min(exit_distances.x, min(exit_distances.y, exit_distances.z)), any(direction != vec3f())) + faisca_MESH_CELL_MARGIN) * cell.spacing.x;
    let valid_range = max(length(vec4f(cell.beyond, 0.9 * distance_bound)), select(cell_range, 0.0, any(cell.beyond != vec3f())));

    let list_offsets = cell.first_point + cell.counts.x * cell.counts.y * cell.counts.z;
    let index = cell.corner.x + cell.counts.x * (cell.corner.y + cell.counts.y * cell.corner.z);
    let end = data_word(list_offsets, index + 1u);
    var nearest = Surface(ENDLESS, UP, valid_range);
    var depth = 0.0;
    var hit = Surface(0.0, UP, cell_range);
    for (var entry = data_word(list_offsets, index); entry < end; entry++) {
        let triangle = faisca_load_mesh_triangle(first + header.triangles + faisca_MESH_TRIANGLE_LENGTH * data_word(list_offsets, entry));
        let corners = mat3x3f(triangle.position_a.xyz, triangle.position_b.xyz, triangle.position_c.xyz);
        let normal = direction_or(cross(corners[1] - corners[0], corners[2] - corners[0]), UP);
        // A point within `tolerance` behind a face counts as in front, to absorb rounding at spawn.
        let plane_distance = dot(point - corners[0], normal);
        let height = select(plane_distance, abs(plane_distance), plane_distance > -tolerance);
        let front_normal = select(normal, -normal, height < 0.0);
        let offset = point - mesh_shape_find_closest_point(corners, normal, point);
        // At a shared edge two triangles are equidistant; the one that faces the point gives the sign.
        let triangle_distance = length(offset);
        if triangle_distance < nearest.distance * 0.999 || (triangle_distance < nearest.distance * 1.001 && abs(height) > abs(depth)) {
            nearest = Surface(triangle_distance, select(direction_or(offset, front_normal), front_normal, triangle_distance < abs(height) * 1.01 + tolerance), valid_range);
            depth = -height;
        }
        let approach = -dot(direction, front_normal);
        if approach > 1e-4 && abs(height) < approach * hit.trust {
            let intersection = point + direction * (abs(height) / approach);
            if distance(intersection, mesh_shape_find_closest_point(corners, normal, intersection)) < 1e-3 * cell.spacing.x {
                hit = Surface(abs(height), front_normal, abs(height) / approach);
            }
        }
    }

    if nearest.distance == ENDLESS {
        let gradient = direction_or(interpolated.xyz, UP);
        let offset = gradient * interpolated.w + cell.beyond;
        nearest = Surface(length(offset), direction_or(offset, gradient), valid_range);
        depth = 1.0;
    } else if hit.trust < cell_range {
        nearest = hit;
    }
    let orientation = select(1.0, -1.0, has_interior && depth > 0.0);
    return Surface(orientation * nearest.distance, orientation * nearest.normal, nearest.trust);
}

fn mesh_shape_sample(node: MeshShape, random_sample: vec3f, on_surface: bool) -> ShapePoint {
    let header = faisca_load_mesh_header(node.mesh.first);
    var result: ShapePoint;
    if on_surface || header.interior_point_count == 0u {
        // A non-uniform scale changes the relative face areas; rejection sampling corrects for that.
        let areas = node.scale.yzx * node.scale.zxy;
        var candidate = vec4f(random_sample, random(0x1b873593u));
        for (var iteration = 0u; iteration < 32u; iteration++) {
            result = mesh_shape_sample_triangle(node.mesh.first, mesh_shape_select_triangle(node.mesh.first, candidate.x), candidate.yz);
            if length(direction_or(result.normal, UP) * areas) >= 0.999 * candidate.w * max(areas.x, max(areas.y, areas.z)) {
                break;
            }
            candidate = random4(hash(iteration + 1u));
        }
    } else {
        // Select an interior grid point and jitter it. A sample outside the surface is reflected inside.
        let grid = faisca_load_grid_header(node.mesh.first + header.grid);
        let counts = grid.point_counts;
        let interior_points = node.mesh.first + header.grid - (header.interior_point_count + 1u) / 2u;
        let entry_offset = 2u * min(u32(random_sample.x * f32(header.interior_point_count)), header.interior_point_count - 1u);
        let index = data_word(interior_points, entry_offset);
        let corner = vec3u(index % counts.x, index / counts.x % counts.y, index / (counts.x * counts.y));
        let jittered_point = grid.origin + (vec3f(corner) + vec3f(random_sample.yz, random(0x1b873593u)) - 0.5) * grid.spacing;
        let surface = mesh_shape_query_distance(node.mesh.first, jittered_point, vec3f(), 0.0);
        result = mesh_shape_sample_triangle(node.mesh.first, data_word(interior_points, entry_offset + 1u), random_sample.yz);
        result.position = jittered_point - surface.normal * 2.0 * max(surface.distance, 0.0);
    }
    result.position *= node.scale;
    result.normal = direction_or(result.normal / max(node.scale, vec3f(1e-9)), UP);
    return result;
}

fn mesh_shape_surface(node: MeshShape, point: vec3f) -> Surface {
    let mesh_scale = max(node.scale, vec3f(1e-9));
    let max_scale = max(mesh_scale.x, max(mesh_scale.y, mesh_scale.z));
    let surface = mesh_shape_query_distance(node.mesh.first, point / mesh_scale, direction_or(heading / mesh_scale, vec3f()), 0.1 * SKIN / max_scale);
    let min_scale = min(mesh_scale.x, min(mesh_scale.y, mesh_scale.z));
    let gradient = surface.normal / mesh_scale;
    return Surface(surface.distance / length(gradient), normalize(gradient), surface.trust * min_scale);
}

fn mesh_shape_form(node: MeshShape) -> Form {
    return Form(FORM_TRIANGLES, node.scale, node.mesh.first);
}
