// The state to draw with, under a rule that has more than two.
import {find, byId, setText} from "./dom.js";
import {ask, listen} from "./worker.js";

const number = find("pen", HTMLInputElement);

export function wirePen() {
    // Setting the number on every frame would upset typing.
    let shown = 1;
    listen("status", ({states, pen, penColour, penName}) => {
        byId("pen-bar").hidden = states === 2;
        byId("pen-colour").style.background = `#${penColour.toString(16).padStart(6, "0")}`;
        setText("pen-name", penName);
        number.max = String(states - 1);
        if (pen !== shown) {
            number.valueAsNumber = shown = pen;
        }
    });
    number.addEventListener("input", () => number.validity.valid && ask("setPen", +number.value));
    number.addEventListener("blur", () => (number.valueAsNumber = shown));
}
