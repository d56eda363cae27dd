"""Opening and saving."""
import harness


class Files(harness.GuiTest):
    def test_close_ends_the_program(self):
        app = self.start()
        app.wait_title("Fray")
        app.click("Close")
        self.assertEqual(app.process.wait(harness.PATIENCE), 0)


if __name__ == "__main__":
    harness.main()
