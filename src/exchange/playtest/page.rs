//! Writes the playtest report as one HTML file, with no script and nothing to fetch.

use html_escape::encode_text;

use super::{Map, Report, Trouble, notices};
use crate::scene::Scene;

/// An element that holds `text`. Nothing that a person typed reaches the page any other way.
fn tag(opening: &str, text: &str) -> String {
    format!("<{opening}>{}</{}>", encode_text(text), opening.split(' ').next().unwrap_or_default())
}

fn table(rows: &[Vec<String>]) -> String {
    let row = |(index, cells): (usize, &Vec<String>)| {
        let cells: String = cells.iter().map(|cell| tag(if index == 0 { "th" } else { "td" }, cell)).collect();
        format!("<tr>{cells}</tr>\n")
    };
    format!("<table>\n{}</table>", rows.iter().enumerate().map(row).collect::<String>())
}

pub fn page(scene: &Scene, report: &Report, maps: &[Map]) -> String {
    let title = if scene.name.is_empty() { "Playtest".to_owned() } else { format!("Playtest: {}", scene.name) };
    let task = scene.playtest.as_ref().map_or("", |plan| &plan.task);
    let mut parts = vec![
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">".to_owned(),
        tag("title", &title),
        format!("<style>\n{}</style>", include_str!("../../../assets/report.css")),
        tag("h1", &title),
        tag("p class=faint", &format!("Testers: {}. Their task: {task}", report.testers.len())),
    ];
    parts.extend(notices(report).iter().map(|notice| tag("p class=notice", notice)));
    parts.extend([tag("p class=verdict", &report.verdict()), table(&report.table())]);
    if report.differences.len() > 1 {
        parts.extend([tag("h2", "How the tunings differ"), table(&report.differences)]);
    }
    if !maps.is_empty() {
        parts.extend([tag("h2", "Where they went"), legend()]);
        parts.extend(maps.iter().map(map_section));
    }
    parts.extend([comments_section(report), pairs_section(report)]);
    if !report.warnings.is_empty() {
        parts.push(tag("h2", "Left out"));
        parts.extend(report.warnings.iter().map(|warning| tag("p class=faint", warning)));
    }
    parts.join("\n") + "\n</html>\n"
}

fn pairs_section(report: &Report) -> String {
    let headings = ["Two at a time", "Testers", "Chance of so uneven a split"].map(String::from).to_vec();
    let rows = report.pairs.iter().map(|pair| {
        let chance =
            if pair.p_adjusted < 0.001 { "under 0.1%".to_owned() } else { format!("{:.1}%", 100.0 * pair.p_adjusted) };
        vec![format!("{} over {}", pair.winner, pair.loser), format!("{} to {}", pair.wins, pair.losses), chance]
    });
    let method = "The chance is that of an exact two-sided sign test on the rankings, adjusted by Holm's method. Under 5% counts as a preference.";
    [
        tag("h2", "How sure it is"),
        table(&[headings].into_iter().chain(rows).collect::<Vec<_>>()),
        tag("p class=faint", method),
    ]
    .join("\n")
}

fn comments_section(report: &Report) -> String {
    let of_tuning = |name: &String| {
        let quotes = report.rounds(name).filter_map(|(results, round)| {
            let comment = round.comment.as_deref().filter(|comment| !comment.trim().is_empty())?;
            Some(format!(
                "<blockquote>{} {}</blockquote>\n",
                tag("span", comment),
                tag("span class=faint", &format!("({})", results.tester))
            ))
        });
        let quotes: String = quotes.collect();
        if quotes.is_empty() { None } else { Some(tag("h3", name) + &quotes) }
    };
    let all: String = report.tunings.keys().filter_map(of_tuning).collect();
    if all.is_empty() { all } else { tag("h2", "Comments") + &all }
}

fn css_color([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn map_section(map: &Map) -> String {
    let mut ground = String::new();
    for (y, row) in map.cells.iter().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            ground += &format!("<rect x='{x}' y='{y}' width='{}' height='1' fill='{}'/>", run.len(), css_color(run[0]));
            x += run.len();
        }
    }
    let gate = |(index, [a, b]): (usize, &[glam::DVec2; 2])| {
        let label = *a + (*a - *b).normalize_or_zero() * 3.0;
        format!(
            "<path class='gate' d='M{:.1} {:.1}L{:.1} {:.1}'/><text x='{:.1}' y='{:.1}'>{}</text>",
            a.x,
            a.y,
            b.x,
            b.y,
            label.x,
            label.y + 1.2,
            index + 1
        )
    };
    let gates: String = map.gates.iter().enumerate().map(gate).collect();
    let size = map.size();
    let figures = map.paths_by_tuning.iter().map(|sheet| {
        let line = |path: &Vec<glam::DVec2>| {
            format!(
                "<polyline class='path' points='{}'/>",
                path.iter().map(|at| format!("{:.1},{:.1} ", at.x, at.y)).collect::<String>()
            )
        };
        let dot = |(trouble, at): &(Trouble, glam::DVec2)| {
            format!("<circle cx='{:.1}' cy='{:.1}' r='1.3' fill='{}'/>", at.x, at.y, css_color(trouble.style().1))
        };
        let marks: String =
            sheet.paths.iter().map(line).chain([gates.clone()]).chain(sheet.troubles.iter().map(dot)).collect();
        let drawing = format!(
            "<svg viewBox='0 0 {} {}'><g shape-rendering='crispEdges'>{ground}</g>{marks}</svg>",
            size.x, size.y
        );
        format!("<figure>{}{drawing}</figure>\n", tag("figcaption", &sheet.tuning))
    });
    format!("{}\n<div class=maps>\n{}</div>", tag("p class=faint", &map.caption), figures.collect::<String>())
}

fn legend() -> String {
    let marks = Trouble::ALL
        .map(Trouble::style)
        .map(|(name, color)| format!("<span style='color:{}'>●</span> {name}", css_color(color)));
    format!("<p class=faint>Gates are numbered. {}</p>", marks.join(" &nbsp; "))
}
