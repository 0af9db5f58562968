//! Loads the assets of the nodes in use, through a cache of baked files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use super::fingerprint::{FileFingerprints, MAX_FILE_MEBIBYTES};
use super::mesh::{Model, RenderMesh};
use super::texture::TextureContent;
use super::{field, gltf_file, obj_file, primitives, texture};
use crate::catalog::{Port, PortType};
use crate::compiler::graph::{GraphNode, NodeIndex, PortIndex, PortValue};
use crate::compiler::plan::Plan;
use crate::document::{AssetError, Diagnostic, DiagnosticKind, resolve_path};
use crate::program::{DataBlock, Texture};

static PLACEHOLDER: LazyLock<Arc<Texture>> = LazyLock::new(|| texture::create_placeholder().into());

/// The form that a file is baked to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum AssetUsage {
    Texture(TextureContent),
    KernelImage,
    ShapeMesh,
    RenderMesh,
    VectorField,
}

#[derive(Clone)]
enum Asset {
    Texture(LoadedTexture),
    Data(DataBlock),
    RenderMesh(RenderMesh),
}

#[derive(Clone)]
pub struct LoadedTexture {
    pub texture: Arc<Texture>,
    /// The columns and rows of a built-in flipbook, and otherwise `[1, 1]`.
    pub grid: [u32; 2],
}

struct CacheEntry {
    dependencies: FileFingerprints,
    result: Result<Asset, AssetError>,
}

type Entries = HashMap<(PathBuf, AssetUsage), CacheEntry>;

/// The file assets of the last compiled effect.
#[derive(Default)]
pub struct AssetCache(Entries);

/// The assets of one program.
#[derive(Default)]
pub struct LoadedAssets {
    pub textures: HashMap<(NodeIndex, PortIndex), LoadedTexture>,
    /// The distinct blocks that are concatenated into the program's data buffer.
    pub data: Vec<DataBlock>,
    /// The offset of each port's block in the data buffer, in vectors.
    pub data_offsets: HashMap<(NodeIndex, PortIndex), u32>,
    pub render_meshes: HashMap<NodeIndex, RenderMesh>,
    /// The number of textures that failed to load and were replaced with the placeholder.
    pub placeholder_count: usize,
}

impl AssetUsage {
    fn for_port(node: &GraphNode<'_>, port: &Port) -> Self {
        match port.ty {
            PortType::Picture => Self::KernelImage,
            PortType::Mesh => Self::ShapeMesh,
            PortType::Model => Self::RenderMesh,
            PortType::Field => Self::VectorField,
            _ if port.is_data => Self::Texture(TextureContent::Data),
            _ if node.get_choice("blend") == Some("premultiplied") => {
                Self::Texture(TextureContent::Premultiplied)
            }
            _ => Self::Texture(TextureContent::Color),
        }
    }
}

/// Reads and decodes an image file.
pub fn read_image(path: &Path) -> Result<image::DynamicImage, AssetError> {
    texture::decode_image(&crate::text::read_bytes(path, MAX_FILE_MEBIBYTES)?, path)
}

fn parse_model(path: &Path, bytes: &[u8], dependencies: &mut FileFingerprints) -> Result<Model, AssetError> {
    let directory = path.parent().unwrap_or(path);
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let model = match &*extension {
        "obj" => obj_file::parse_obj(bytes, directory, dependencies)?,
        "gltf" | "glb" => gltf_file::parse_gltf(bytes, directory, dependencies)?,
        _ => return Err(AssetError::UnsupportedModelFormat { extension }),
    };
    model.validate()?;
    Ok(model)
}

fn bake_file(
    path: &Path,
    usage: AssetUsage,
    dependencies: &mut FileFingerprints,
) -> Result<Asset, AssetError> {
    let bytes = dependencies.read(path)?;
    Ok(match usage {
        _ if bytes.is_empty() => return Err(AssetError::Empty),
        AssetUsage::Texture(content) => {
            let texture = texture::bake_texture(texture::decode_image(&bytes, path)?, content).into();
            Asset::Texture(LoadedTexture { texture, grid: [1, 1] })
        }
        AssetUsage::KernelImage => {
            Asset::Data(texture::bake_kernel_image(texture::decode_image(&bytes, path)?).into())
        }
        AssetUsage::ShapeMesh => Asset::Data(parse_model(path, &bytes, dependencies)?.bake_shape().into()),
        AssetUsage::RenderMesh => {
            Asset::RenderMesh(parse_model(path, &bytes, dependencies)?.bake_render_mesh())
        }
        AssetUsage::VectorField => Asset::Data(field::bake_field(&bytes)?.into()),
    })
}

/// Bakes a built-in asset once per process, so that all effects also share it on the device.
fn load_built_in(name: &'static str, usage: AssetUsage) -> Result<Asset, AssetError> {
    type Cache = HashMap<(&'static str, AssetUsage), Result<Asset, AssetError>>;
    static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
    // Built-in textures have straight alpha, whatever the blend mode.
    let usage = match usage {
        AssetUsage::Texture(TextureContent::Premultiplied) => AssetUsage::Texture(TextureContent::Color),
        other => other,
    };
    let bake = || match (usage, crate::textures::get(name)) {
        (AssetUsage::Texture(content), Some((bytes, grid))) => {
            let texture = texture::bake_texture(texture::decode_image(bytes, name.as_ref())?, content).into();
            Ok(Asset::Texture(LoadedTexture { texture, grid }))
        }
        (AssetUsage::ShapeMesh, _) => Ok(Asset::Data(primitives::create_model(name).bake_shape().into())),
        _ => {
            // Identity bounds disable fitting: the model has unit size, and a dome's origin is not its
            // centre.
            let mesh = primitives::create_model(name).bake_render_mesh();
            let vertices =
                [bytemuck::cast(glam::Vec4::W)].iter().chain(&mesh.vertices[1..]).copied().collect();
            Ok(Asset::RenderMesh(RenderMesh { vertices, ..mesh }))
        }
    };
    CACHE.lock().unwrap_or_else(PoisonError::into_inner).entry((name, usage)).or_insert_with(bake).clone()
}

impl AssetCache {
    pub fn is_up_to_date(&self) -> bool {
        self.0.values().all(|entry| entry.dependencies.is_up_to_date())
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.values().flat_map(|entry| entry.dependencies.files())
    }

    /// Removes the entries whose files have changed. Call it when a compilation ends without loading assets.
    pub fn evict_stale(&mut self) {
        self.0.retain(|_, entry| entry.dependencies.is_up_to_date());
    }

    /// Moves the file's entry from `previous` if it is up to date, and otherwise bakes the file.
    fn load_file(
        &mut self,
        previous: &mut Entries,
        path: PathBuf,
        usage: AssetUsage,
    ) -> Result<Asset, AssetError> {
        let entry = self.0.entry((path.canonicalize().unwrap_or(path), usage)).or_insert_with_key(|key| {
            previous.remove(key).filter(|entry| entry.dependencies.is_up_to_date()).unwrap_or_else(|| {
                let mut dependencies = FileFingerprints::default();
                CacheEntry { result: bake_file(&key.0, usage, &mut dependencies), dependencies }
            })
        });
        entry.result.clone()
    }

    /// Loads the assets of all nodes that `plan` uses, and drops all other entries.
    pub fn load(&mut self, plan: &Plan<'_>, diagnostics: &mut Vec<Diagnostic>) -> LoadedAssets {
        let mut previous = std::mem::take(&mut self.0);
        let mut assets = LoadedAssets::default();
        for (node_index, node) in plan.used_nodes() {
            let directory = &plan.graph.tree.scopes[node.scope].content.directory;
            for (port_index, port, value) in node.ports() {
                let (name, result) = match value {
                    PortValue::File(name) => {
                        let usage = AssetUsage::for_port(node, port);
                        (name.as_str(), self.load_file(&mut previous, resolve_path(directory, name), usage))
                    }
                    &PortValue::BuiltInAsset(name) => {
                        (name, load_built_in(name, AssetUsage::for_port(node, port)))
                    }
                    _ => continue,
                };
                let asset = match result {
                    Ok(asset) => asset,
                    Err(cause) => {
                        let kind = match name {
                            "" => DiagnosticKind::NoFileSelected,
                            _ => DiagnosticKind::Asset { name: name.into(), cause },
                        };
                        diagnostics.push(plan.graph.error_at_port(node_index, port_index, kind));
                        if port.ty != PortType::Texture {
                            continue;
                        }
                        assets.placeholder_count += 1;
                        Asset::Texture(LoadedTexture { texture: PLACEHOLDER.clone(), grid: [1, 1] })
                    }
                };
                assets.insert(node_index, port_index, asset);
            }
        }
        assets
    }
}

impl LoadedAssets {
    fn insert(&mut self, node: NodeIndex, port: PortIndex, asset: Asset) {
        match asset {
            Asset::Texture(texture) => _ = self.textures.insert((node, port), texture),
            Asset::Data(block) => self.insert_block(node, port, block),
            Asset::RenderMesh(mesh) => {
                self.insert_block(node, port, mesh.vertices.clone());
                self.render_meshes.insert(node, mesh);
            }
        }
    }

    /// Records the offset of `block` for the port, and appends the block unless `data` already shares it.
    fn insert_block(&mut self, node: NodeIndex, port: PortIndex, block: DataBlock) {
        let index =
            self.data.iter().position(|existing| Arc::ptr_eq(existing, &block)).unwrap_or(self.data.len());
        self.data.extend((index == self.data.len()).then_some(block));
        self.data_offsets
            .insert((node, port), self.data[..index].iter().map(|block| block.len() as u32).sum());
    }
}
