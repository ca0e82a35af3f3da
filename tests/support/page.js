// Stands in for the app: it passes the view's commands to a presenter in the test's own process.

import { mount } from "./view/view.js";

const view = mount(send);
let answered = Promise.resolve();

function send(...command) {
  answered = answered.then(async () => {
    const screen = JSON.parse(await window.present(command));
    document.documentElement.lang = screen.look.language;
    view.show(screen);
  });
}

window.send = send;
window.answered = () => answered;
