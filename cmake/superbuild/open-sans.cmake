cmake_minimum_required(VERSION 3.25...4.4)
project(open-sans NONE)
install(FILES OpenSans-Regular.ttf DESTINATION fonts)
