//! The settings: the same ones as in `planproof.toml`.

use leptos::prelude::*;
use planproof::{Check, Ignore, RULES, ReportSettings, Rule, RuleSetting, Settings};
use planproof_workbench::Workbench;

use super::controls::{action, choice, single_action};
use crate::page::Page;

const INTRODUCTION: &str = "These are the open plan's settings. What you change here also applies to new plans. \
    A planproof.toml that you drop on the page applies only to the plans that come with it, or to the open one.";

pub fn settings(page: Page) -> impl IntoView {
    let settings = page.watch(|state| state.plan.record.settings.clone());
    let mark = move || settings.with(|settings| settings.approval_mark.to_string());
    let set_mark = move |event| match event_target_value(&event).parse() {
        Ok(mark @ 0..=100) => page.bench().change_preference(move |settings| settings.approval_mark = mark),
        _ => event_target::<web_sys::HtmlInputElement>(&event).set_value(&mark()),
    };
    let flags = [
        flag(page, settings, "Emoji", |report| &mut report.emoji),
        flag(page, settings, "Checklist", |report| &mut report.checklist),
        flag(page, settings, "Shorten past 50 issues", |report| &mut report.shorten),
    ];
    view! {
        <p class="facts">{INTRODUCTION}</p>
        <div class="actions">
            <label>"Approval mark" <input type="number" min="0" max="100" prop:value=mark on:change=set_mark /></label>
            {action(page, "", "Download planproof.toml", Workbench::download_settings)}
            {single_action(page, "", "Reset", Workbench::reset_settings)}
        </div>
        <h3>"Approve only after"</h3>
        <div class="actions">
            {[Check::Code, Check::Opinion, Check::SignOff].map(|check| required(page, settings, check))}
        </div>
        <h3>"Markdown report"</h3>
        <div class="actions">{flags}</div>
        <h3>"Ignored issues"</h3>
        <p class="facts" hidden=move || !settings.get().ignore.is_empty()>
            "None. To ignore an issue, click its rule's name in the review."
        </p>
        <ul class="rows">
            {move || settings.get().ignore.into_iter().map(|ignore| ignored(page, ignore)).collect_view()}
        </ul>
        <h3>"Rules"</h3>
        <ul class="rows">{RULES.iter().map(|rule| rule_row(page, settings, rule)).collect_view()}</ul>
    }
}

fn flag(
    page: Page,
    settings: Memo<Settings>,
    label: &'static str,
    field: fn(&mut ReportSettings) -> &mut bool,
) -> impl IntoView {
    let set = move |event| {
        let is_on = event_target_checked(&event);
        page.bench().change_preference(move |settings| *field(&mut settings.report) = is_on);
    };
    view! {
        <label>
            <input type="checkbox" prop:checked=move || *field(&mut settings.get().report) on:change=set />
            {label}
        </label>
    }
}

fn required(page: Page, settings: Memo<Settings>, check: Check) -> impl IntoView {
    let is_required = move || settings.with(|settings| settings.require.contains(&check));
    let set = move |event| {
        let is_on = event_target_checked(&event);
        page.bench().change_preference(move |settings| {
            settings.require.retain(|&other| other != check);
            settings.require.extend(is_on.then_some(check));
        });
    };
    let label = match check {
        Check::Code => "A check against the project",
        Check::Opinion => "A second opinion",
        _ => "A sign-off",
    };
    view! {
        <label>
            <input type="checkbox" prop:checked=is_required on:change=set />
            {label}
        </label>
    }
}

fn ignored(page: Page, ignore: Ignore) -> impl IntoView {
    view! {
        <li>
            <span>
                <code>{ignore.rule.clone()}</code>
                " "
                {ignore.reason.clone()}
            </span>
            {single_action(page, "quiet", "Stop ignoring", move |bench| bench.stop_ignoring(ignore.clone()))}
        </li>
    }
}

fn rule_row(page: Page, settings: Memo<Settings>, rule: &'static Rule) -> impl IntoView {
    view! {
        <li>
            <span>
                <code>{rule.id}</code>
                " "
                {rule.title}
            </span>
            {move || severity(page, rule, settings.with(|settings| settings.rules.get(rule.id).copied()))}
        </li>
    }
}

fn severity(page: Page, rule: &'static Rule, chosen: Option<RuleSetting>) -> AnyView {
    let default = if rule.on_by_default { rule.severity.as_str() } else { "off" };
    let mut options = vec![(String::new(), format!("{default} (default)"))];
    for &setting in RuleSetting::ALL {
        if setting != RuleSetting::On && setting.as_str() != default {
            options.push((setting.as_str().to_owned(), setting.as_str().to_owned()));
        }
    }
    let choose = move |name: String| {
        page.bench().change_preference(move |settings| match RuleSetting::from_name(&name) {
            Some(setting) => _ = settings.rules.insert(rule.id.to_owned(), setting),
            None => _ = settings.rules.remove(rule.id),
        });
    };
    let chosen = match chosen {
        Some(RuleSetting::On) => rule.severity.as_str(),
        Some(setting) => setting.as_str(),
        None => "",
    };
    choice(format!("Severity of {}", rule.id), options, chosen, Box::new(choose))
}
