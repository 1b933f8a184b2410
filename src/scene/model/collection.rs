//! `Collection`: names each table of a scene file that holds objects. Some hold many named objects, such as `props`, and others
//! are one object, such as `camera`.

use crate::property::choice;

choice! {
    /// The collections are listed in the order in which the world is built.
    #[derive(PartialOrd, Ord)]
    pub enum Collection {
        World = "world",
        Camera = "camera",
        Controls = "controls",
        Figure = "figure",
        Sound = "sound",
        Water = "water",
        Volumes = "volumes",
        Exclusions = "exclusions",
        Terrain = "terrain",
        Solids = "solids",
        Ladders = "ladders",
        Gates = "gates",
        Props = "props",
        Ropes = "ropes",
        Character = "character",
        Swimmers = "swimmers",
        Triggers = "triggers",
        Scripts = "scripts",
    }
}

impl Collection {
    /// Whether the table holds named objects, rather than being one itself.
    pub fn holds_many(self) -> bool {
        !matches!(
            self,
            Self::World | Self::Camera | Self::Controls | Self::Figure | Self::Sound | Self::Terrain | Self::Character
        )
    }

    /// The name that the interface shows.
    pub fn title(self) -> String {
        if self == Self::Exclusions { "Air pockets".to_owned() } else { format!("{self:?}") }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|collection| collection.name() == name)
    }
}
