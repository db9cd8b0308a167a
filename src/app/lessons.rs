//! The Lessons tab: scenes with notes, and the quiz.

use bevy::prelude::*;
use bevy_egui::egui::{self, Button, RichText, TextEdit, Ui, vec2};

use super::{
    Action, ActiveSearch, Command, Document, Frame, Source,
    explore::controls,
    interface::{
        Screen, bold,
        widgets::{fold, heading, remark},
    },
};
use crate::{scene::Lesson, teach::Guess};

/// The built-in lessons: each one's title and scene file.
pub const LESSONS: [(&str, &str); 10] = [
    ("The BFS diamond", include_str!("../../assets/lessons/diamond.gridwalk")),
    ("Queue against stack", include_str!("../../assets/lessons/queue-and-stack.gridwalk")),
    ("BFS wades through mud", include_str!("../../assets/lessons/mud.gridwalk")),
    ("A* against Dijkstra", include_str!("../../assets/lessons/astar-and-dijkstra.gridwalk")),
    ("Greedy in a trap", include_str!("../../assets/lessons/greedy-trap.gridwalk")),
    ("An overestimate", include_str!("../../assets/lessons/overestimate.gridwalk")),
    ("Breaking ties", include_str!("../../assets/lessons/ties.gridwalk")),
    ("Meeting in the middle", include_str!("../../assets/lessons/meeting.gridwalk")),
    ("JPS and symmetry", include_str!("../../assets/lessons/symmetry.gridwalk")),
    ("No path", include_str!("../../assets/lessons/no-path.gridwalk")),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Quiz>()
        .add_observer(on_action)
        .add_systems(Update, start_afresh.in_set(Frame::Input).before(super::input::read_events));
}

#[derive(Resource, Default)]
pub struct Quiz {
    pub is_on: bool,
    pub last: Option<Guess>,
    pub right: u32,
    pub guesses: u32,
    shows_answer: bool,
    opening: u64,
}

fn start_afresh(mut quiz: ResMut<Quiz>, document: Res<Document>) {
    if quiz.opening != document.opening() {
        *quiz = Quiz { opening: document.opening(), ..default() };
    }
}

fn open(number: usize) -> Action {
    let (title, text) = LESSONS[number % LESSONS.len()];
    Action::Open(Source::text(title, text), default())
}

fn number_of(lesson: &Lesson) -> Option<usize> {
    LESSONS.iter().position(|&(title, _)| title == lesson.title)
}

fn on_action(
    action: On<Action>,
    mut commands: Commands,
    mut quiz: ResMut<Quiz>,
    search: Res<ActiveSearch>,
    document: Res<Document>,
) {
    match *action {
        Action::Do(Command::ToggleAnswer) => quiz.shows_answer ^= true,
        Action::Do(Command::NextLesson) => {
            commands.trigger(open(document.setup().lesson.as_ref().and_then(number_of).map_or(0, |number| number + 1)))
        }
        Action::Do(Command::ToggleQuiz) => {
            *quiz = Quiz { is_on: !quiz.is_on, opening: quiz.opening, ..default() };
            // The first step always takes the start, which is no question.
            let step = if search.is_over() { 1 } else { search.shown_step().max(1) };
            if quiz.is_on {
                commands.trigger(Action::Seek(step));
            }
        }
        Action::Guess(pos) => {
            let Some(guess) = search.lanes.first().and_then(|lane| lane.replay.judge(pos)) else { return };
            (quiz.right, quiz.guesses) = (quiz.right + u32::from(guess.is_right), quiz.guesses + 1);
            if guess.is_right {
                commands.trigger(Action::Do(Command::Step));
            }
            quiz.last = Some(guess);
        }
        _ => {}
    }
}

pub(super) fn panel(ui: &mut Ui, screen: &Screen) {
    let lesson = screen.stage.document.setup().lesson.as_ref();
    match lesson {
        Some(lesson) => {
            notes(ui, screen, lesson);
            fold(ui, "All lessons", false, |ui| list(ui, screen, number_of(lesson)));
        }
        None => {
            heading(ui, "Lessons");
            remark(ui, "Each has a map, a few sentences and a question to predict.");
            list(ui, screen, None);
            screen.button_grid(ui, 1, &[Command::ToggleQuiz], |_| screen.quiz.is_on);
            quiz(ui, screen);
        }
    }
    fold(ui, "Algorithm", false, |ui| controls::search(ui, screen));
    fold(ui, "Overlays", false, |ui| controls::overlays(ui, screen));
    fold(ui, "Write your own", false, |ui| editor(ui, screen));
}

fn list(ui: &mut Ui, screen: &Screen, current: Option<usize>) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (number, (title, _)) in LESSONS.iter().enumerate() {
            let button = Button::new(format!("{}.  {title}", number + 1))
                .selected(current == Some(number))
                .min_size(vec2(ui.available_width(), 26.0));
            if ui.add(button).clicked() {
                screen.send(open(number));
            }
        }
    });
}

fn notes(ui: &mut Ui, screen: &Screen, lesson: &Lesson) {
    if let Some(number) = number_of(lesson) {
        remark(ui, format!("Lesson {} of {}", number + 1, LESSONS.len()));
    }
    ui.heading(&lesson.title);
    if !screen.quiz.is_on {
        ui.label(&lesson.notes);
        if !lesson.question.is_empty() {
            screen.card(ui, screen.palette().accent, |ui| ui.label(bold(&lesson.question)));
        }
    }
    let is_on = |command| if command == Command::ToggleQuiz { screen.quiz.is_on } else { screen.quiz.shows_answer };
    screen.button_grid(ui, 2, &[Command::ToggleAnswer, Command::ToggleQuiz], is_on);
    if screen.quiz.shows_answer {
        screen.card(ui, screen.palette().start, |ui| ui.label(&lesson.answer));
    }
    quiz(ui, screen);
    screen.button_grid(ui, 2, &[Command::GoTo(crate::scene::Tab::Race), Command::NextLesson], |_| false);
}

fn quiz(ui: &mut Ui, screen: &Screen) {
    let (quiz, palette) = (&screen.quiz, screen.palette());
    if quiz.is_on {
        ui.label(if screen.stage.search.is_over() {
            "The search is over."
        } else {
            "Click the cell that will be taken from the frontier next."
        });
        if let Some(guess) = &quiz.last {
            screen
                .card(ui, if guess.is_right { palette.start } else { palette.goal }, |ui| ui.label(&guess.explanation));
            ui.label(RichText::new(format!("{} right of {}", quiz.right, quiz.guesses)).weak());
        }
    }
}

fn editor(ui: &mut Ui, screen: &Screen) {
    remark(ui, "Draw a map in Explore, add notes here, then save the scene or copy its link.");
    screen.configure(|setup| {
        let mut lesson = setup.lesson.take().unwrap_or_default();
        let fields = [
            (&mut lesson.title, "Title", 1),
            (&mut lesson.notes, "Notes", 4),
            (&mut lesson.question, "Question", 2),
            (&mut lesson.answer, "Answer", 2),
        ];
        for (text, hint, rows) in fields {
            // A fixed id keeps the focus when the first letter makes the notes appear above.
            ui.add(
                TextEdit::multiline(text)
                    .id(egui::Id::new(hint))
                    .hint_text(hint)
                    .desired_rows(rows)
                    .desired_width(f32::INFINITY),
            );
        }
        setup.lesson = Some(lesson).filter(|lesson| *lesson != Lesson::default());
    });
}
