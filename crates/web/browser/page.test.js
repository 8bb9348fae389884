// All the tests are in one process, so that they share one browser.

import "./play.js";
import "./drafts.js";
import "./games.js";
import "./phone.js";
import "./learn.js";
import "./access.js";
import "./site.js";
