//! `faisca nodes`.

use serde_json::json;

use super::console::{print_json, print_line};
use super::error::CliError;
use crate::catalog::{Catalog, Kind, Port};

fn format_default(port: &Port) -> Option<String> {
    port.default.as_ref().map(crate::document::Value::to_ron)
}

fn kind_to_json(kind: &Kind) -> serde_json::Value {
    let port_to_json = |port: &Port| {
        json!({
            "name": port.name,
            "description": port.description,
            "takes": port.ty.description(),
            "default": format_default(port),
            "unit": port.unit,
            "choices": port.choices(),
        })
    };
    json!({
        "kind": kind.name,
        "title": kind.title,
        "description": kind.description,
        "category": kind.role.title(),
        "inputs": kind.inputs.iter().map(port_to_json).collect::<Vec<_>>(),
        "output": kind.outputs.first().map(|output| &output.name), "outputs": kind.outputs.iter().map(|output| &output.name).collect::<Vec<_>>(),
    })
}

fn format_details(kind: &Kind) -> String {
    let mut text = format!("{}: {}\n", kind.name, kind.description);
    for port in &kind.inputs {
        let default = format_default(port).unwrap_or(format!("a wire: {}", port.ty.description()));
        text += &format!("  {:17} {default} {}\n{:20}{}\n", port.name, port.unit, "", port.description);
        if !port.choices().is_empty() {
            text += &format!("{:20}Choices: {}\n", "", port.choices().join(", "));
        }
    }
    text.extend(
        kind.outputs
            .iter()
            .map(|output| format!("  output {:?} gives {}\n", output.name, output.ty.description())),
    );
    text
}

fn format_markdown_row(port: &Port) -> String {
    let limits = match (port.limits.start().is_finite(), port.limits.end().is_finite()) {
        (true, true) => format!(" From {} to {}.", port.limits.start(), port.limits.end()),
        (true, false) => format!(" At least {}.", port.limits.start()),
        _ => String::new(),
    };
    let choices = if port.choices().is_empty() {
        String::new()
    } else {
        format!(" Choices: `{}`.", port.choices().join("`, `"))
    };
    let fixed = if port.fixed { " Only a constant." } else { "" };
    let default = format_default(port)
        .map_or(format!("a wire: {}", port.ty.description()), |default| format!("`{default}`"));
    format!(
        "| `{}` | {default} | {} | {}{limits}{choices}{fixed} |\n",
        port.name, port.unit, port.description
    )
}

/// Returns the contents of `docs/nodes.md`.
fn format_reference(kinds: &[&Kind]) -> String {
    const TABLE_HEADER: &str = "| Port | Default | Unit | Meaning |\n|---|---|---|---|\n";
    // A shared port is also listed under each kind that overrides its default.
    let format_rows = |kind: &Kind, shared: bool| {
        let is_listed = |port: &&Port| {
            if shared { port.shared } else { !port.shared || kind.overridden_defaults.contains(&port.name) }
        };
        kind.inputs.iter().filter(is_listed).map(format_markdown_row).collect::<String>()
    };
    let groups = || kinds.chunk_by(|a, b| a.role == b.role);
    let mut text = String::from("# Nodes\n\nThis page is the output of `faisca nodes --markdown`.\n\n");
    for group in groups() {
        let links: Vec<_> = group.iter().map(|kind| format!("[{}](#{})", kind.title, kind.name)).collect();
        text += &format!("- **{}:** {}\n", group[0].role.title(), links.join(", "));
    }
    for group in groups() {
        text += &format!("\n## {} nodes\n", group[0].role.title());
        text.extend(
            group[0]
                .outputs
                .iter()
                .map(|output| format!("\nThe output `{}` gives {}.\n", output.name, output.ty.description())),
        );
        text.extend(
            group
                .iter()
                .min_by_key(|kind| kind.overridden_defaults.len())
                .map(|kind| format_rows(kind, true))
                .filter(|rows| !rows.is_empty())
                .map(|rows| format!("\nEach has these ports too.\n\n{TABLE_HEADER}{rows}")),
        );
        for kind in group {
            text += &format!(
                "\n### {}\n\n**{}.** {}\n\n{TABLE_HEADER}{}",
                kind.name,
                kind.title,
                kind.description,
                format_rows(kind, false)
            );
        }
    }
    text
}

pub fn run(search: Option<&str>, json: bool, markdown: bool) -> Result<(), CliError> {
    let catalog = Catalog::built_in().reloaded(&[".".into()]);
    let kinds = catalog.search(search.unwrap_or_default());
    if json {
        return print_json(&kinds.into_iter().map(kind_to_json).collect::<Vec<_>>());
    } else if markdown {
        return print_line(format_reference(&kinds).trim_end());
    } else if kinds.is_empty() {
        return print_line("No node matches.");
    }
    let kinds = kinds.into_iter();
    let format_kind = |kind: &Kind| {
        if search.is_some() { format_details(kind) } else { format!("{:19} {}", kind.name, kind.description) }
    };
    print_line(kinds.map(format_kind).collect::<Vec<_>>().join("\n").trim_end())
}
