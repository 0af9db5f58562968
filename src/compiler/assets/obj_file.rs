//! Parses Wavefront OBJ files. Their material libraries are optional.

use std::cell::RefCell;
use std::path::Path;

use glam::{Vec2, Vec3};

use super::fingerprint::FileFingerprints;
use super::mesh::{Model, Vertex, check_model_size};
use crate::document::{AssetError, Limit, resolve_path};

/// Triangulation time can be quadratic in the corner count.
const MAX_FACE_CORNERS: usize = 10_000;

/// Checks the size limits before the file is parsed.
fn check_obj_size(text: &str) -> Result<(), AssetError> {
    let (mut triangles, mut vertices) = (0, 0);
    for mut tokens in text.lines().map(str::split_whitespace) {
        match tokens.next() {
            Some("v") => vertices += 1,
            Some("f") => {
                let corner_count = tokens.count();
                Limit::FaceCorners.check(corner_count, MAX_FACE_CORNERS)?;
                triangles += corner_count.saturating_sub(2);
            }
            _ => {}
        }
        check_model_size(triangles, vertices)?;
    }
    Ok(())
}

/// Triangulates a polygon, and preserves its winding order.
fn triangulate_face(face: &[u32], vertices: &[Vertex]) -> Vec<[u32; 3]> {
    if let &[a, b, c] = face {
        return vec![[a, b, c]];
    }
    let points: Vec<_> =
        face.iter().filter_map(|&corner| Some(vertices.get(corner as usize)?.position)).collect();
    let normal: Vec3 = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0])).sum();
    let Some(normal) = normal.try_normalize() else { return Vec::new() };
    let (tangent, bitangent) = normal.any_orthonormal_pair();
    let projected: Vec<_> = points
        .iter()
        .flat_map(|&point| [tangent, bitangent].map(|axis| f64::from((point - points[0]).dot(axis))))
        .collect();
    let fix_winding = |&[a, b, c]: &[usize; 3]| {
        if (points[b] - points[a]).cross(points[c] - points[a]).dot(normal) < 0.0 {
            [a, c, b]
        } else {
            [a, b, c]
        }
    };
    earcutr::earcut(&projected, &[], 2)
        .unwrap_or_default()
        .as_chunks()
        .0
        .iter()
        .map(|corners| fix_winding(corners).map(|index| face[index]))
        .collect()
}

pub fn parse_obj(
    bytes: &[u8],
    directory: &Path,
    dependencies: &mut FileFingerprints,
) -> Result<Model, AssetError> {
    // A trailing backslash continues a line.
    let text = |bytes: &[u8]| encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace("\\\n", " ");
    // tobj triangulates faces as fans, which is wrong for concave ones.
    let options = tobj::LoadOptions { triangulate: false, ..tobj::GPU_LOAD_OPTIONS };
    let source = text(bytes);
    check_obj_size(&source)?;
    let dependencies = RefCell::new(dependencies);
    let read_sibling = |name: &str| dependencies.borrow_mut().read(&resolve_path(directory, name));
    let load_material_library = |name: &Path| {
        let bytes = read_sibling(&name.to_string_lossy()).map_err(|_| tobj::LoadError::OpenFileFailed)?;
        tobj::load_mtl_buf(&mut text(&bytes).as_bytes())
    };
    let (objects, materials) = tobj::load_obj_buf(&mut source.as_bytes(), &options, load_material_library)
        .map_err(|error| AssetError::Decode { format: "OBJ", message: error.to_string() })?;

    let mut model = Model::default();
    let base_colors: Vec<_> = (materials.unwrap_or_default().into_iter())
        .map(|material| {
            match material.diffuse_texture.and_then(|name| model.add_image(&read_sibling(&name).ok()?)) {
                // Ignore the diffuse colour: exporters write a default grey when the material has a texture.
                image @ Some(_) => (Vec3::ONE, image),
                None => (material.diffuse.map_or(Vec3::ONE, Vec3::from), None),
            }
        })
        .collect();
    for mesh in objects.into_iter().map(|object| object.mesh) {
        let (base_color, image) =
            mesh.material_id.and_then(|index| base_colors.get(index).copied()).unwrap_or((Vec3::ONE, None));
        let vertex_count = mesh.positions.len() / 3;
        // If only some faces have an attribute, its array does not align with the positions, and is ignored.
        let get_vec3 = |list: &[f32], index: usize| {
            (list.len() == 3 * vertex_count).then(|| Vec3::from_slice(&list[3 * index..]))
        };
        let vertex = |index| Vertex {
            position: Vec3::from_slice(&mesh.positions[3 * index..]),
            normal: get_vec3(&mesh.normals, index).unwrap_or_default(),
            uv: if mesh.texcoords.len() == 2 * vertex_count {
                Vec2::new(mesh.texcoords[2 * index], 1.0 - mesh.texcoords[2 * index + 1])
            } else {
                Vec2::ZERO
            },
            color: (base_color
                * get_vec3(&mesh.vertex_color, index)
                    .map_or(Vec3::ONE, |color| color.map(crate::srgb::to_linear)))
            .extend(1.0),
        };
        let vertices: Vec<_> = (0..vertex_count).map(vertex).collect();
        let (mut rest, mut arities) = (&mesh.indices[..], mesh.face_arities.iter());
        while let Some((face, remaining)) =
            rest.split_at_checked(arities.next().map_or(3, |&arity| arity as usize))
        {
            triangulate_face(face, &vertices)
                .into_iter()
                .try_for_each(|corners| model.add_triangle(&vertices, corners, image))?;
            rest = remaining;
        }
    }
    Ok(model)
}
