//! `message/send`, with what overrides and `mock:FAULT` do to it.

use super::rpc::Answer;
use super::visit::{Report, Visit};
use crate::accounts::Account;
use crate::agent::{Job, Progress};
use crate::overrides::{Effect, Fault, Latency, Target, take_typed_fault, with_quirk};
use crate::protocol::{ErrorKind, InputPart, Method, RpcError, UserMessage};
use crate::skills::{Call, Content, Skill};

pub fn send(
    visit: &Visit<'_>,
    account: &Account,
    mut message: UserMessage<'_>,
    report: &mut Report,
) -> Answer {
    let library = visit.to.app.world.shelf.current();
    let skill = Skill::find(message.skill_id(), &library)
        .map_err(|cause| ErrorKind::SkillNotFound.because(cause))?;
    report.skill = Some(skill.clone());
    report.effect = choose_effect(visit, account, &skill, &mut message.parts)?;
    let Report { effect, notes, .. } = report;
    effect.refusal().map_or(Ok(()), Err)?;
    if effect.stops_request() {
        return Ok(None);
    }

    let work = || match (&effect.then.parts, effect.then.fault) {
        (Some(parts), _) => Progress::Completed(Content::Canned(parts.clone())),
        (_, Some(Fault::FailedTask)) => Progress::Failed("The mock was asked to fail this task."),
        (_, fault) => {
            let today = visit.now.time.date();
            let result = skill.run(Call { parts: &message.parts, library: &library, today, notes });
            result.map(|content| with_quirk(content, fault)).into()
        }
    };
    let job = Job {
        owner: account,
        skill: &skill,
        message: message.echo(),
        extra_bytes: effect.task_bytes(),
    };
    let sent = visit.state.agent.send(job, visit.now, work);

    let overrides = &visit.state.overrides;
    if sent.is_err() && effect.then.shapes_task() {
        overrides.give_back(std::mem::take(effect));
    }
    if sent.is_ok() && visit.sandbox.settings.latency == Some(Latency::Realistic) {
        effect.then.delay_ms.get_or_insert_with(|| overrides.realistic_delay_ms(&skill));
    }
    sent.map(Some)
}

/// A fault in the text comes before any override.
fn choose_effect(
    visit: &Visit<'_>,
    account: &Account,
    skill: &Skill,
    parts: &mut Vec<InputPart<'_>>,
) -> Result<Effect, RpcError> {
    let Some(then) = take_typed_fault(parts)? else {
        let (method, account, skill) = (Some(Method::Send), Some(account), Some(skill.id()));
        return Ok(visit.effect(&Target { method, account, skill, parts, ..Target::default() }));
    };
    if parts.is_empty() {
        parts.push(InputPart::Text(skill.example().into()));
    }
    Ok(if visit.was_redirected() {
        Effect::default()
    } else {
        Effect { then, ..Effect::default() }
    })
}
