// All that the page knows of one world's run. It can be extended with later steps.
import { Log } from "web/run/log.js";
import { Misses } from "web/run/misses.js";
import { Motion } from "web/run/motion.js";
import { ContactPoints } from "web/run/points.js";
import { AllSeries } from "web/run/series.js";
import { Verdicts } from "web/run/verdicts.js";
/** @import { RunData } from "web/run/data.js" */

export class Run {
  /** The last step. */
  steps = 0;
  /** @type {string[]} What has been left out. */
  notices = [];
  log = new Log();
  misses = new Misses();
  points = new ContactPoints();
  verdicts = new Verdicts();

  /**
   * @param {RunData} data
   * @param {number} number The world's, among those of its script.
   */
  constructor(data, number = 1) {
    this.number = number;
    this.hz = data.hz;
    this.rules = data.rules;
    this.logged = data.logged;
    /** The part of the world to show at first: left, bottom, right and top. */
    this.view = data.view ?? [-1, -1, 1, 1];
    this.motion = new Motion(data);
    this.series = new AllSeries(this.motion);
    this.addRecords(data);
  }

  /** The first step that can be shown. */
  get firstStep() {
    return this.logged ? 0 : this.steps;
  }

  /** @param {RunData} data Of the steps that follow. */
  extend(data) {
    this.motion.extend(data);
    this.addRecords(data);
  }

  /** @param {RunData} data */
  addRecords(data) {
    this.log.extend(data.log);
    this.points.extend(data.points);
    this.series.extend(data.series);
    this.misses.extend(data.overlaps, this.steps, data.filters?.passes);
    if (data.filters) this.verdicts.extend(data.filters, data.shapes?.partial);
    this.notices = data.notices ?? this.notices;
    this.steps = data.steps;
  }
}
