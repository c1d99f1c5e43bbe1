//! Why a provider gave no reply, and whether asking again may help.

use serde_json::Value;

use super::Response;
use crate::source::mask_secrets;
use crate::text::shorten;

const LONGEST_QUOTATION: usize = 400;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Failure {
    pub message: String,
    pub is_worth_retrying: bool,
    /// Whether the reply ran into the model's limit, so that asking for less may help.
    pub is_cut_short: bool,
    /// How long the provider asks to wait first.
    pub wait_milliseconds: Option<u64>,
}

impl Failure {
    pub fn lasting(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_worth_retrying: false, is_cut_short: false, wait_milliseconds: None }
    }

    pub fn refused(explanation: Option<&str>) -> Self {
        Self::lasting(format!("The model refused to answer.{}", said(explanation)))
    }

    pub(super) fn cut_short() -> Self {
        Self {
            is_cut_short: true,
            ..Self::lasting("The reply was cut short at the model's limit, so it is not whole.")
        }
    }

    pub(super) fn stopped(reason: Option<&str>) -> Self {
        match reason {
            Some(reason) => Self::lasting(format!("The model stopped before it had answered.{}", said(Some(reason)))),
            None => Self::lasting("The response is not in this provider's shape. Check the provider and its address."),
        }
    }

    /// `body` is that of `response`, if it is a JSON object.
    pub(super) fn of_response(response: &Response, body: Option<&Value>) -> Self {
        let header = |name: &str| response.headers.get(name).map(|value| value.trim());
        let body = body.unwrap_or(&Value::Null);
        let error = &body["error"];
        let words = [&error["message"], error, &body["message"], &body["Message"]].into_iter().find_map(Value::as_str);
        let is_out_of_credit = error["code"] == "insufficient_quota" || error["type"] == "insufficient_quota";
        let status = response.status;
        let cause = match status {
            _ if words.is_some_and(|words| words.starts_with("CORS requests")) => {
                "This account allows no calls from a browser"
            }
            300..=399 => "The address leads elsewhere, and the key is not sent on",
            401 => "The key was not accepted",
            403 => "The key may not do this",
            402 => "The account has no credit",
            429 if is_out_of_credit => "The account has no credit",
            404 => "There is no such model, or the address is wrong",
            413 => "The plan is too long for this provider",
            429 => "The provider asks to slow down",
            408 | 500.. => "The provider has failed, or is too busy",
            _ if body.is_null() && response.body.trim_start().starts_with('<') => {
                "A web page came in place of JSON, so the address is wrong or a proxy is in the way"
            }
            _ if body.is_null() => "The response is not JSON",
            _ => "The provider turned the request down",
        };
        let number = |name: &str| header(name).and_then(|value| value.parse::<f64>().ok());
        Self {
            message: format!("{cause} (HTTP {status}).{}", said(words)),
            is_worth_retrying: match header("x-should-retry") {
                Some(advice) => advice == "true",
                None => matches!(status, 408 | 409 | 429 | 500..) && !is_out_of_credit,
            },
            is_cut_short: false,
            wait_milliseconds: number("retry-after-ms")
                .or(number("retry-after").map(|s| s * 1000.0))
                .map(|ms| ms as u64),
        }
    }
}

/// A stranger's own words, to follow a sentence of ours.
pub fn said(words: Option<&str>) -> String {
    let words = words.filter(|words| !words.trim().is_empty());
    words.map(|words| format!(" It says: “{}”", shorten(&mask_secrets(words), LONGEST_QUOTATION))).unwrap_or_default()
}
