CREATE TABLE `details` (
	`run_id` text PRIMARY KEY NOT NULL,
	`plan` text NOT NULL,
	`result` text,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`run_id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `outputs` (
	`run_id` text PRIMARY KEY NOT NULL,
	`log` text NOT NULL,
	`predictions` blob,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`run_id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `runs` (
	`run_id` text PRIMARY KEY NOT NULL,
	`config_id` text NOT NULL,
	`model` text NOT NULL,
	`variant` text NOT NULL,
	`dataset` text NOT NULL,
	`profile` text NOT NULL,
	`encoder` text NOT NULL,
	`seed` integer NOT NULL,
	`overrides` text NOT NULL,
	`status` text NOT NULL,
	`error` text,
	`test` text,
	`seconds` real,
	`host` text,
	`model_dir` text,
	`in_queue` integer DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE INDEX `runs_in_queue` ON `runs` (`in_queue`);