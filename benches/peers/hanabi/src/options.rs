//! Command-line options.

use std::str::FromStr;

pub const USAGE: &str = "\
usage: hanabi-peer WORKLOAD --particles N [options]

workloads: fountain, swarm, fireworks, ribbons, smoke

  --particles N     particles alive at steady state, over all instances
  --instances K     effect instances (fireworks: rocket/spark pairs)
  --distinct        swarm only: give every instance its own asset and shaders
  --frames F        frames to time (default 200)
  --seconds S       end a timing phase early after S seconds (default 10)
  --warmup W        frames simulated before timing (default 600, ribbons 120)
  --size WxH        target size (default 1920x1080)
  --no-draw         simulate with the effects hidden
  --multi-threaded  keep Bevy's multi-threaded system executor";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Workload {
    Fountain,
    Swarm,
    Fireworks,
    Ribbons,
    Smoke,
}

pub struct Options {
    pub name: String,
    pub workload: Workload,
    pub particles: u32,
    pub instances: Option<u32>,
    pub distinct: bool,
    pub frames: u32,
    pub seconds: f64,
    pub warmup: u32,
    pub size: (u32, u32),
    pub draw: bool,
    pub multi_threaded: bool,
}

impl Options {
    pub fn parse(mut args: impl Iterator<Item = String>) -> Result<Self, String> {
        let name = args.next().ok_or("no workload given")?;
        let workload = match name.as_str() {
            "fountain" => Workload::Fountain,
            "swarm" => Workload::Swarm,
            "fireworks" => Workload::Fireworks,
            "ribbons" => Workload::Ribbons,
            "smoke" => Workload::Smoke,
            _ => return Err(format!("unknown workload `{name}`")),
        };
        let mut options = Self {
            name,
            workload,
            particles: 0,
            instances: None,
            distinct: false,
            frames: 200,
            seconds: 10.0,
            warmup: if workload == Workload::Ribbons { 120 } else { 600 },
            size: (1920, 1080),
            draw: true,
            multi_threaded: false,
        };
        while let Some(flag) = args.next() {
            let mut value = || args.next().ok_or(format!("{flag} needs a value"));
            match flag.as_str() {
                "--particles" => options.particles = positive(&value()?)?,
                "--instances" => options.instances = Some(positive(&value()?)?),
                "--distinct" => options.distinct = true,
                "--frames" => options.frames = positive(&value()?)?,
                "--seconds" => options.seconds = positive(&value()?)?,
                "--warmup" => options.warmup = positive(&value()?)?,
                "--size" => {
                    let size = value()?;
                    let (w, h) = size.split_once('x').ok_or("--size needs WxH")?;
                    options.size = (positive(w)?, positive(h)?);
                }
                "--no-draw" => options.draw = false,
                "--multi-threaded" => options.multi_threaded = true,
                _ => return Err(format!("unknown option `{flag}`")),
            }
        }
        if options.particles == 0 {
            return Err("--particles is required".into());
        }
        if options.distinct && workload != Workload::Swarm {
            return Err("--distinct applies to swarm only".into());
        }
        Ok(options)
    }
}

fn positive<T: FromStr + PartialOrd + Default>(text: &str) -> Result<T, String> {
    text.parse().ok().filter(|n| *n > T::default()).ok_or(format!("`{text}` is not a positive number"))
}
