use super::{has_its_project, suggest};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    id: "unknown-symbol",
    title: "Names that the plan relies on exist",
    severity: Severity::Major,
    section: "completeness",
    what: "With a project given, the plan changes or imports a function, a type, a field or a variant that neither the \
        project nor the plan has, or uses a name that is one slip of the keys from one of the project's. Plans and \
        documents do not prove that a name exists. A word with no capital and no underscore is not looked up.",
    why: "The agent invents what the plan says is there, beside the real thing.",
    failing: "- [ ] T001 Update `listOrdres` in src/orders.ts to take a limit
--- project/src/orders.ts ---\nexport function listOrders() {}",
    passing: "- [ ] T001 Update `listOrders` in src/orders.ts to take a limit
--- project/src/orders.ts ---\nexport function listOrders() {}",
    remedy: "Correct the names",
    applies: has_its_project,
    check,
    ..Rule::BASE
};

fn check(cx: &Context<'_>, faults: &mut Vec<Fault>) {
    for NameUse { hit, stance } in cx.name_uses() {
        let name = hit.text();
        let is_relied_on = matches!(stance, Stance::Relies | Stance::Extends);
        let question = Question::Name(&name);
        let fact = if is_relied_on || stance == Stance::Uses {
            cx.project().check(question)
        } else {
            cx.project().ask(question)
        };
        let Fact::Missing(near) = fact else { continue };
        let is_a_slip = near.as_deref().is_some_and(|near| is_a_slip_for(&name, near));
        if !is_relied_on && !is_a_slip {
            continue;
        }
        cx.project().count_as_missing(question);
        let message = format!(
            "{} relies on {}, which neither the project nor the plan has.",
            cx.speaker(hit.passage),
            name.as_str()
        );
        let fault = Fault::new(name.span(), message, "Use the name that the code has, or add a step that creates it.");
        faults.push(suggest(near.as_deref(), fault.about_name(name.as_str())));
    }
}

/// Many names differ from another on purpose: in number, in style, or as `get` does from `set`.
fn is_a_slip_for(name: &str, near: &str) -> bool {
    const SHORTEST: usize = 7;
    let same_start = name.bytes().zip(near.bytes()).take_while(|(one, other)| one == other).count();
    let differs_in =
        |sign: fn(char) -> bool| name[same_start..].starts_with(sign) || near[same_start..].starts_with(sign);
    let (shorter, longer) = if name.len() < near.len() { (name, near) } else { (near, name) };
    let is_another_form = longer[same_start..]
        .strip_prefix(['s', 'S', 'd', 'r'])
        .is_some_and(|rest| rest == &shorter[same_start..] && !rest.starts_with(char::is_lowercase));
    let is_doubled = same_start > 0 && name.as_bytes().get(same_start) == name.as_bytes().get(same_start - 1);
    let is_another_style = name.eq_ignore_ascii_case(near)
        || differs_in(|c| c.is_ascii_digit())
        || name.replace('_', "") == near.replace('_', "");
    name.len() >= SHORTEST
        && name[1..].contains(|c: char| c == '_' || c.is_ascii_uppercase())
        && same_start > 0
        && strsim::osa_distance(name, near) == 1
        && (is_doubled || !is_another_form)
        && !is_another_style
}
