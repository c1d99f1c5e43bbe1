// The JavaScript package. Each function rejects with a PlanproofError if there is no review.
import * as core from "planproof-bindings";

import { call } from "./core.js";
import type { Content, FixOptions, Fixed, Options, ReportOptions, Review } from "./types.js";

export { PlanproofError } from "./error.js";
export type * from "./types.js";

/** The review, with the keys of `planproof review --format json`. */
export function review(plan: Content, options: Options = {}): Promise<Review> {
  return call(core.review, plan, options);
}

/** Applies the safe fixes, and with `guesses` those that can change the plan's meaning. */
export function fix(plan: Content, options: FixOptions = {}): Promise<Fixed> {
  return call((bytes, rest) => core.fix(bytes, rest, options.guesses === true), plan, options);
}

/** One self-contained HTML file. */
export function htmlReport(plan: Content, options: ReportOptions = {}): Promise<string> {
  return call(core.htmlReport, plan, options);
}

export function markdownReport(plan: Content, options: ReportOptions = {}): Promise<string> {
  return call(core.markdownReport, plan, options);
}

/** What to tell the agent that wrote the plan. */
export function fixPrompt(plan: Content, options: Options = {}): Promise<string> {
  return call(core.fixPrompt, plan, options);
}

/** What to give a model for a second opinion. Its reply goes in the option `opinions`. */
export function opinionRequest(plan: Content, options: Options = {}): Promise<string> {
  return call(core.opinionRequest, plan, options);
}
