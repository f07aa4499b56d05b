<?php
define('DB_NAME', 'site');
define('DB_USER', 'site');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:' . __DIR__ . '/../mariadb.sock');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', getenv('SITE_URL'));
define('WP_SITEURL', WP_HOME);
define('WP_CONTENT_DIR', __DIR__ . '/wp-content');
// Otherwise application passwords need HTTPS.
define('WP_ENVIRONMENT_TYPE', 'local');
// The site calls nobody.
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
function wp_mail() {}
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
