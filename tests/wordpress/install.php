<?php
// Sets up the site with a user for each role, and prints their application passwords.
mysqli_connect('localhost', 'site', '', '', 0, '../mariadb.sock')->query('CREATE DATABASE site');
define('WP_INSTALLING', true);
function wp_install_defaults() {}
require ABSPATH . 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

wp_install('Harbour News', 'administrator', 'administrator@example.com', false, '', 'password');
update_option('timezone_string', 'Asia/Tokyo');
update_option('permalink_structure', '/%postname%/');
update_option('show_avatars', 0);
$names = ['editor' => 'Edith Editor', 'author' => 'Arthur Author', 'contributor' => 'Con Tributor'];
foreach ($names as $role => $name) {
    wp_insert_user(
        ['user_login' => $role, 'user_pass' => 'password', 'role' => $role, 'display_name' => $name]
    );
}
foreach (get_users() as $user) {
    $made = WP_Application_Passwords::create_new_application_password($user->ID, ['name' => 'Tests']);
    $secrets[$user->user_login] = $made[0];
}
echo json_encode($secrets);
