/** The code that a chart's page holds. The build replaces this module by one that has it packed. */
import app from "@modelcontextprotocol/ext-apps/app-with-deps" with { type: "text" };
import chart from "echarts/dist/echarts.common.min" with { type: "text" };

export const appLibrary: string = app;
export const chartLibrary: string = chart;
