//! Copies asset files into a bundle's source under generated names, and rewrites the references that
//! models have to other files.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use gltf::Glb;

use super::error::ExportError;
use crate::bundle::File;
use crate::document::resolve_path;

const ASSET_DIRECTORY: &str = "assets";
/// Replaces a model's reference to a file that the compile did not read.
const OMITTED_NAME: &str = "omitted";
/// The OBJ and MTL statements, other than `map_*`, that name a file which the compiler does not read.
const IGNORED_STATEMENTS: [&str; 10] =
    ["bump", "call", "csh", "decal", "disp", "maplib", "norm", "refl", "shadow_obj", "trace_obj"];

/// Collects the assets that one compile has read.
pub struct AssetCollector {
    /// The canonical paths that the compile has read.
    used_paths: BTreeSet<PathBuf>,
    /// The file name in `assets/` for each canonical path that a node has named.
    names: HashMap<PathBuf, String>,
    pub files: Vec<File>,
}

fn read_file(path: &Path) -> Result<Vec<u8>, ExportError> {
    std::fs::read(path).map_err(|error| ExportError::Read { path: path.into(), error })
}

/// Returns the lowercase extension of `path`, or `bin` unless that is short and alphanumeric.
fn sanitize_extension(path: &Path) -> String {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    let is_safe =
        (1..=8).contains(&extension.len()) && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
    if is_safe { extension.to_ascii_lowercase() } else { "bin".into() }
}

impl AssetCollector {
    pub fn new(used_paths: BTreeSet<PathBuf>) -> Self {
        Self { used_paths, names: HashMap::new(), files: Vec::new() }
    }

    /// Adds the file that a node in `directory` names. Returns its new path, or `None` if it is unused.
    pub fn add_asset(&mut self, directory: &Path, name: &str) -> Result<Option<String>, ExportError> {
        let Some(path) = self.find_used_path(directory, name) else { return Ok(None) };
        if !self.names.contains_key(&path) {
            let (bytes, model_directory) = (read_file(&path)?, path.parent().unwrap_or(directory));
            let bytes = match &*sanitize_extension(&path) {
                "obj" => self.rewrite_wavefront(&bytes, model_directory, "mtllib")?,
                "gltf" | "glb" => self.rewrite_gltf(bytes, &path, model_directory)?,
                _ => bytes,
            };
            let file_name = self.insert_file(&path, bytes);
            self.names.insert(path.clone(), file_name);
        }
        Ok(Some(format!("{ASSET_DIRECTORY}/{}", self.names[&path])))
    }

    fn find_used_path(&self, directory: &Path, name: &str) -> Option<PathBuf> {
        resolve_path(directory, name).canonicalize().ok().filter(|path| self.used_paths.contains(path))
    }

    /// Adds a file, unless an identical one is present, and returns its name in `assets/`.
    fn insert_file(&mut self, path: &Path, bytes: Vec<u8>) -> String {
        let suffix = format!(".{}", sanitize_extension(path));
        let duplicate =
            self.files.iter().position(|file| file.name.ends_with(&suffix) && file.bytes == bytes);
        let file_name = format!("{}{suffix}", duplicate.unwrap_or(self.files.len()));
        if duplicate.is_none() {
            self.files.push(File { name: format!("{ASSET_DIRECTORY}/{file_name}"), bytes });
        }
        file_name
    }

    /// Adds a buffer or an image of a model in `directory`, and returns the name by which to refer to it.
    fn add_dependency(&mut self, directory: &Path, name: &str) -> Result<String, ExportError> {
        let Some(path) = self.find_used_path(directory, name) else { return Ok(OMITTED_NAME.into()) };
        Ok(self.insert_file(&path, read_file(&path)?))
    }

    fn add_material_library(&mut self, directory: &Path, name: &str) -> Result<String, ExportError> {
        let Some(path) = self.find_used_path(directory, name) else { return Ok(OMITTED_NAME.into()) };
        // The OBJ reader resolves a library's images against the model's directory.
        let bytes = self.rewrite_wavefront(&read_file(&path)?, directory, "map_Kd")?;
        Ok(self.insert_file(&path, bytes))
    }

    /// Rewrites the `followed` statements of an OBJ or MTL file. It removes comments and all other statements
    /// that name a file, because those can contain paths.
    fn rewrite_wavefront(
        &mut self,
        bytes: &[u8],
        directory: &Path,
        followed: &str,
    ) -> Result<Vec<u8>, ExportError> {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n").replace("\\\n", " ");
        let mut output = String::with_capacity(text.len());
        for line in text.lines().map(str::trim) {
            let (keyword, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if keyword == followed {
                let name = match keyword {
                    "mtllib" => self.add_material_library(directory, argument.trim())?,
                    _ => self.add_dependency(directory, argument.trim())?,
                };
                output.extend([keyword, " ", &name, "\n"]);
            } else if !keyword.starts_with('#')
                && !keyword.starts_with("map_")
                && !IGNORED_STATEMENTS.contains(&keyword)
            {
                output.extend([line, "\n"]);
            }
        }
        Ok(output.into())
    }

    /// Rewrites the URIs of the external buffers and images of a glTF or GLB file.
    fn rewrite_gltf(
        &mut self,
        bytes: Vec<u8>,
        path: &Path,
        directory: &Path,
    ) -> Result<Vec<u8>, ExportError> {
        let invalid_model = || ExportError::InvalidModel { path: path.into() };
        let container = bytes.starts_with(b"glTF").then(|| Glb::from_slice(&bytes));
        let container = container.transpose().map_err(|_| invalid_model())?;
        let mut document: serde_json::Value =
            serde_json::from_slice(container.as_ref().map_or(&bytes[..], |container| &container.json))
                .map_err(|_| invalid_model())?;
        let mut is_changed = false;
        for list in ["buffers", "images"] {
            let elements =
                document.get_mut(list).and_then(serde_json::Value::as_array_mut).into_iter().flatten();
            for uri in elements.filter_map(|element| element.get_mut("uri")) {
                let Some(text) = uri.as_str().filter(|text| !text.starts_with("data:")) else { continue };
                let name = String::from_utf8_lossy(&urlencoding::decode_binary(text.as_bytes())).into_owned();
                (*uri, is_changed) = (self.add_dependency(directory, &name)?.into(), true);
            }
        }
        if !is_changed {
            return Ok(bytes);
        }
        let json = document.to_string().into_bytes();
        match container {
            Some(container) => Glb { json: json.into(), ..container }.to_vec().map_err(|_| invalid_model()),
            None => Ok(json),
        }
    }
}
