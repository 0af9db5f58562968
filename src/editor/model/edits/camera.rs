//! The camera that is saved with the effect.

use crate::document::Camera;
use crate::editor::model::workspace::Workspace;

impl Workspace {
    /// Sets the camera of the root effect, whichever level is being edited.
    pub fn set_camera(&mut self, camera: Camera) {
        self.modify_document(|effect, _| effect.camera = Some(camera));
    }
}
