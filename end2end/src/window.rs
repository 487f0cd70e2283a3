//! What a test can do with a page in any of the three engines. The methods panic, as a test wants them to.

use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

const PATIENCE: Duration = Duration::from_secs(20);

#[expect(async_fn_in_trait, reason = "no test moves these futures to another thread")]
pub trait Window {
    /// What a JavaScript function, which gives the promise of a string, gives.
    async fn evaluate(&self, function: &str) -> anyhow::Result<String>;

    /// Puts `text` in the place of what the first match holds.
    async fn fill_in(&self, selector: &str, text: &str);

    /// Clicks the first visible button, link or menu with this name.
    async fn click(&self, name: &str);

    async fn fill(&self, text: &str) {
        self.fill_in("#input", text).await;
        self.answered().await;
    }

    /// Drops a file that holds a JavaScript expression's value.
    async fn drop_file(&self, expression: &str) {
        self.run(&format!(
            "const dataTransfer = new DataTransfer(); dataTransfer.items.add(new File([{expression}], 'a.txt'));
            document.body.dispatchEvent(new DragEvent('drop', {{ dataTransfer, bubbles: true }}))"
        ))
        .await;
    }

    /// The value of a JavaScript expression, awaited.
    async fn get<T: DeserializeOwned>(&self, expression: &str) -> T {
        self.try_get(expression).await.unwrap_or_else(|error| panic!("{expression}: {error}"))
    }

    async fn try_get<T: DeserializeOwned>(&self, expression: &str) -> anyhow::Result<T> {
        let json = self.evaluate(&format!("async () => JSON.stringify((await ({expression})) ?? null)")).await?;
        Ok(serde_json::from_str(&json)?)
    }

    async fn run(&self, statements: &str) {
        self.get::<()>(&format!("(async () => {{ {statements} }})()")).await;
    }

    async fn wait_for(&self, expression: &str, wanted: &str, is_it: impl Fn(&serde_json::Value) -> bool) {
        let started = Instant::now();
        loop {
            let value = self.try_get(expression).await.unwrap_or_else(|error| error.to_string().into());
            if is_it(&value) {
                return;
            }
            assert!(
                started.elapsed() < PATIENCE,
                "{expression}\n  wanted: {wanted}\n  is: {:.2000}",
                value.to_string()
            );
            tokio::time::sleep(Duration::from_millis(25)).await;
        }
    }

    async fn until(&self, expression: &str) {
        self.wait_for(&format!("!!(await ({expression}))"), "true", |value| *value == true).await;
    }

    async fn equals(&self, expression: &str, expected: &str) {
        self.wait_for(expression, expected, |value| *value == expected).await;
    }

    async fn input_is(&self, expected: &str) {
        self.equals("document.getElementById('input').value", expected).await;
    }

    async fn output_is(&self, expected: &str) {
        self.equals("document.getElementById('output').textContent", expected).await;
    }

    /// Waits until the visible text of the first visible `selector` holds `expected`, however its white space falls.
    async fn shows(&self, selector: &str, expected: &str) {
        let text = format!(
            "[...document.querySelectorAll({selector:?})].find((it) => it.checkVisibility())?.innerText.replace(/\\s+/g, ' ')"
        );
        self.wait_for(&text, expected, |value| value.as_str().is_some_and(|text| text.contains(expected))).await;
    }

    /// Waits until the findings and the breakdown are about the present input.
    async fn answered(&self) {
        self.until("!document.querySelector('.stale')").await;
    }
}
