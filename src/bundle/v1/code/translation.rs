//! Translates version 1 effect code to the interface in `shaders/interface`.
//!
//! The code holds node files verbatim, and those may use any name that the module's fixed files did not declare.
//! So a rule applies only if its file is in the module, and only to identifiers that resolve to module scope. A
//! node file was validated without those files, so it never has such an identifier.

use std::collections::HashMap;
use std::ops::Range;

use crate::linker::syntax::{Item, parse_items, tokenize};
use crate::linker::to_linked_name;

#[derive(Clone, Copy)]
enum Rule {
    /// The hook or service has this name now, without the private prefix.
    Rename(&'static str),
    /// The linker supplies this declaration now.
    Remove,
    /// The name occurs only in these forms, each with its replacement. `$` stands for any one token.
    Rewrite(&'static [(&'static str, &'static str)]),
}

use Rule::{Remove, Rename, Rewrite};

const EVENTS: Rule = Rewrite(&[
    ("events[record + RECORD_CARRIED + $] = bitcast<vec4u>(", "faisca_store_event_attribute(record, $, "),
    ("bitcast<vec4f>(events[first + $])", "faisca_load_event_attribute(first, $)"),
]);

/// For each released file, the names that effect code shares with it.
const RULES: &[(&str, &[(&str, Rule)])] = &[
    (
        "common/instances",
        &[
            ("parameter", Rename("get_parameter")),
            ("moving_parameter", Rename("get_interpolated_parameter")),
            ("visit", Rename("push_scope")),
            ("come_back", Rename("pop_scope")),
            ("enter_scope", Rename("enter_scope")),
            ("instance_seed", Rename("instance_seed")),
            ("instance_state", Rename("instance_state")),
            ("PLAYING", Rename("PLAYING")),
        ],
    ),
    (
        "common/pool",
        &[
            ("load_attributes", Rename("load_attributes")),
            ("STEPS_TURN_IT", Rename("INTEGRATES_ROTATION")),
            ("TUMBLES", Rename("SOLVER_ROTATES")),
            ("KEEPS_HISTORY", Rename("HAS_HISTORY")),
            ("HISTORY_COLUMN", Rename("HISTORY_COLUMN")),
            (
                "particles",
                Rewrite(&[
                    ("bitcast<vec4f>(particles[cell($, slot)])", "faisca_load_column($, slot)"),
                    ("particles[cell($, slot)] = bitcast<vec4u>(", "faisca_store_column($, slot, "),
                ]),
            ),
        ],
    ),
    (
        "common/raising",
        &[
            ("begin_event", Rename("begin_event")),
            ("raise_event", Rename("emit_event")),
            ("NO_RECORD", Rename("NO_RECORD")),
            ("events", EVENTS),
        ],
    ),
    (
        "common/births",
        &[
            ("EVENT_INPUTS", Rename("EVENT_INPUT_COUNT")),
            ("event_input", Rename("get_input_queue")),
            ("inherit_attributes", Rename("inherit_attributes")),
        ],
    ),
    ("common/showing", &[("apply_over_life", Rename("apply_over_life"))]),
    (
        "common/cues",
        &[
            ("NEVER", Rename("NEVER")),
            ("cue_moment", Rename("get_cue_moment")),
            ("ramp_share", Rename("get_ramp_fraction")),
        ],
    ),
    (
        "kernels/step",
        &[
            ("be_born", Rename("initialize_particle")),
            ("run_updates", Rename("apply_update_nodes")),
            ("raise_events", Rename("emit_events")),
            ("store_constants", Rename("store_constant_attributes")),
            ("store_changes", Rename("store_changing_attributes")),
            ("advance", Rename("advance_particle")),
            ("carry_riders", Rename("write_attachment_record")),
            ("before_step", Remove),
            ("after_step", Remove),
            ("begin_sensing", Remove),
            ("offer_wall", Remove),
        ],
    ),
    (
        "kernels/fluid_layer",
        &[
            ("describe", Rename("describe_fluid")),
            ("offer_walls", Rename("collect_walls")),
            ("become_fluid", Rename("initialize_fluid_attributes")),
            ("is_flying", Rename("is_ballistic")),
        ],
    ),
    (
        "kernels/body_layer",
        &[
            ("describe", Rename("describe_body")),
            ("OBSTACLES", Rename("OBSTACLE_COUNT")),
            ("report_obstacles", Rename("report_obstacles")),
            ("report_obstacle", Rename("report_obstacle")),
        ],
    ),
    ("kernels/sensing", &[("sensing_reach", Rename("get_search_radius"))]),
    (
        SCHEDULE_FILE,
        &[
            ("OPENINGS", Rename("SCOPE_COUNT")),
            ("MOST_PARAMETERS", Rename("MAX_PARAMETER_COUNT")),
            ("place_scope", Rename("place_scope")),
            ("ramp_parameters", Rename("ramp_parameters")),
            ("new_parameters", Rename("next_parameters")),
            ("start_at", Rename("start_moment")),
            ("stop_at", Rename("stop_moment")),
            ("events_until", Rename("event_cutoff")),
            ("obey_switch", Rename("apply_activation")),
            ("own_clock", Rewrite(&[("set_clock(own_clock(), head.lag)", "faisca_restore_scope_clock()")])),
            (
                "hear_host",
                Rewrite(&[(
                    "hear_host($, EventName(values.$.x), EventName(values.$.x), $)",
                    "faisca_receive_host_triggers($, EventName(values.$.x), EventName(values.$.x))",
                )]),
            ),
        ],
    ),
    (
        "kernels/spawning",
        &[
            ("BOOKINGS", Rename("SPAWN_LAYER_COUNT")),
            ("prepare_layer", Rename("prepare_layer")),
            ("ask_spawner", Rename("run_spawner")),
            ("kept_share", Rename("spawn_fraction")),
        ],
    ),
    ("kernels/host_rows", &[("host_parameter", Rename("get_host_parameter"))]),
    (
        "kernels/copy_rows",
        &[
            ("stand_at_origin", Rename("place_at_origin")),
            ("keep_inherited", Rename("store_inherited_attributes")),
            ("recall_inherited", Rename("load_inherited_attributes")),
            ("limits_in_orders", Remove),
            (
                "instances",
                Rewrite(&[
                    ("bitcast<vec4f>(instances[at + $])", "faisca_load_row_attribute(at, $)"),
                    ("instances[at + $] = bitcast<vec4u>(", "faisca_store_row_attribute(at, $, "),
                ]),
            ),
        ],
    ),
    (
        "kernels/listen",
        &[
            ("hear_letter", Rename("handle_host_event")),
            ("hear_cue", Rename("handle_cue")),
            ("CUES", Rename("CUE_COUNT")),
            ("take_cue", Rename("set_cue_payload")),
        ],
    ),
    (
        "draw/listing",
        &[
            ("drawn", Rename("get_primitive")),
            ("LISTED", Rename("HAS_DRAW_LIST")),
            ("HAS_MATERIALS", Rename("HAS_MATERIALS")),
            ("IS_STRIP", Remove),
        ],
    ),
    (
        "draw/shading",
        &[
            ("fixed_look", Rename("get_renderer_ports")),
            ("move_uv", Rename("apply_uv_nodes")),
            ("apply_materials", Rename("apply_material_nodes")),
            ("look", Rename("renderer_ports")),
            ("extras", Rename("material_varyings")),
        ],
    ),
    ("draw/billboard", &[(VARYINGS_STRUCT, Remove), ("hand_over", Remove), ("take_over", Remove)]),
];

const SCHEDULE_FILE: &str = "kernels/schedule";
/// The members of a schedule kernel's `struct Values` that have new names.
const SCHEDULE_VALUES: [(&str, &str); 2] = [("openings", "scopes"), ("bookings", "spawn_layers")];

const VARYINGS_STRUCT: &str = "Carried";
/// The number of locations in that struct before those of the materials, if it has materials.
const QUAD_LOCATION_COUNT: u32 = 5;

#[derive(Debug, PartialEq)]
pub struct EffectCode {
    pub code: String,
    /// As in `PrimitiveKind::Billboards`.
    pub material_varyings: Option<u32>,
}

/// A private `name`, at byte `offset`, that is in none of its generated forms.
#[derive(Debug, PartialEq)]
pub struct UnknownStatement {
    pub name: &'static str,
    pub offset: usize,
}

/// Matches `form` against `item`, with the form's own use of the name at the token with `index`. Returns the bytes
/// that it covers, and their replacement.
fn match_form(
    item: &Item<'_>,
    index: usize,
    (form, replacement): (&str, &str),
) -> Option<(Range<usize>, String)> {
    let expected = tokenize(form);
    let first =
        index.checked_sub(expected.iter().position(|token| token.text == item.tokens[index].text)?)?;
    let actual = item.tokens.get(first..first + expected.len())?;
    let mut parts = replacement.split('$');
    let mut text = parts.next()?.to_owned();
    for (expected, actual) in expected.iter().zip(actual) {
        match expected.text {
            "$" => text.extend(parts.next().into_iter().flat_map(|part| [actual.text, part])),
            literal if literal != actual.text => return None,
            _ => {}
        }
    }
    Some((actual.first()?.offset..actual.last()?.end(), text))
}

/// Translates `code`, which preceded the released files at `file_paths` in its module.
pub fn translate_effect_code(code: &str, file_paths: &[&str]) -> Result<EffectCode, UnknownStatement> {
    let of_files = RULES.iter().filter(|(path, _)| file_paths.contains(path));
    let rules: HashMap<_, _> = of_files.flat_map(|(_, rules)| rules.iter().copied()).collect();
    let (mut edits, mut material_varyings) = (Vec::new(), None);
    for item in parse_items(code) {
        if let Some(Remove) = item.name.and_then(|name| rules.get(name)) {
            if item.name == Some(VARYINGS_STRUCT) {
                let location_count = item.tokens.iter().filter(|token| token.text == "location").count();
                material_varyings = (location_count as u32).checked_sub(QUAD_LOCATION_COUNT);
            }
            let following = code[item.span().end..].trim_start_matches('\n');
            edits.push((item.span().start..code.len() - following.len(), String::new()));
            continue;
        }
        if item.name == Some("Values") && file_paths.contains(&SCHEDULE_FILE) {
            for token in &item.tokens {
                let renamed = SCHEDULE_VALUES.iter().find(|(old, _)| *old == token.text);
                edits.extend(renamed.map(|&(_, new)| (token.offset..token.end(), new.to_owned())));
            }
            continue;
        }
        for &index in &item.global_indices {
            let token = item.tokens[index];
            match rules.get_key_value(token.text) {
                Some((_, Rename(new))) => edits.push((token.offset..token.end(), to_linked_name(new))),
                Some((&name, Rewrite(forms))) => {
                    let edit = forms.iter().find_map(|&form| match_form(&item, index, form));
                    edits.push(edit.ok_or(UnknownStatement { name, offset: token.offset })?);
                }
                Some((_, Remove)) | None => {}
            }
        }
    }

    let (mut translated, mut copied) = (String::new(), 0);
    for (span, replacement) in edits {
        // In generated code no two edits overlap. Otherwise the first applies.
        if let Some(unchanged) = code.get(copied..span.start) {
            translated.extend([unchanged, &replacement]);
            copied = span.end;
        }
    }
    Ok(EffectCode { code: translated + &code[copied..], material_varyings })
}
