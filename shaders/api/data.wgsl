// Reads the assets that the compiler has baked into `data`. An asset starts at its `first`.

fn data_floats(offset: u32) -> vec4f {
    return bitcast<vec4f>(data[offset]);
}

fn data_word(first: u32, index: u32) -> u32 {
    return data[first + index / 4u][index % 4u];
}

// Returns the linear colour of the pixel at `point`, which wraps.
fn picture_pixel(picture: Picture, point: vec2f) -> vec4f {
    let dimensions = vec2f(load_image_header_size(picture.first));
    let pixel = min(vec2u(point - floor(point / dimensions) * dimensions), vec2u(dimensions) - 1u);
    let encoded = unpack4x8unorm(data_word(picture.first + IMAGE_HEADER_LENGTH, pixel.x + pixel.y * u32(dimensions.x)));
    let decoded = pow((encoded.rgb + 0.055) / 1.055, vec3f(2.4));
    return vec4f(select(decoded, encoded.rgb / 12.92, encoded.rgb <= vec3f(0.04045)), encoded.a);
}

// Samples an image with bilinear filtering and wrapping. (0, 0) is its top left.
fn picture_color(picture: Picture, uv: vec2f) -> vec4f {
    let point = uv * vec2f(load_image_header_size(picture.first)) - 0.5;
    let corner = floor(point) + 0.5;
    let top = mix(picture_pixel(picture, corner), picture_pixel(picture, corner + vec2f(1.0, 0.0)), fract(point.x));
    let bottom = mix(picture_pixel(picture, corner + vec2f(0.0, 1.0)), picture_pixel(picture, corner + 1.0), fract(point.x));
    return mix(top, bottom, fract(point.y));
}

// One cell of a baked grid.
struct GridCell {
    first_point: u32,
    counts: vec3u,
    spacing: vec3f,
    corner: vec3u,
    within: vec3f,
    // The offset to the point from the nearest position inside the grid.
    beyond: vec3f,
}

fn grid_cell(first: u32, point: vec3f) -> GridCell {
    let header = load_grid_header(first);
    let counts = header.point_counts;
    let spacing = header.spacing;
    let coordinates = (point - header.origin) / spacing;
    let clamped = clamp(coordinates, vec3f(), vec3f(counts - 1u));
    return GridCell(first + GRID_HEADER_LENGTH, counts, spacing, vec3u(clamped), fract(clamped), (coordinates - clamped) * spacing);
}

fn grid_corner(index: u32) -> vec3f {
    return vec3f((vec3u(index) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
}

fn grid_value(cell: GridCell, corner: vec3f) -> vec4f {
    let index = min(cell.corner + vec3u(corner), cell.counts - 1u);
    return data_floats(cell.first_point + index.x + cell.counts.x * (index.y + cell.counts.y * index.z));
}

fn grid_weight(cell: GridCell, corner: vec3f) -> f32 {
    let weights = 1.0 - abs(corner - cell.within);
    return weights.x * weights.y * weights.z;
}
